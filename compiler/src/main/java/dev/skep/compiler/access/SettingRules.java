package dev.skep.compiler.access;

import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Which settings a session may change. */
public final class SettingRules {
    /** Whoever could set these could become another user, reach another catalog or go unrecorded. */
    private static final Pattern FIXED =
            Pattern.compile("(?is)hive\\.server2\\.(?!thrift\\.resultset|logging\\.operation|in\\.place\\.progress"
                    + "|long\\.polling|idle\\.|tez\\.|parallel\\.ops|async\\.exec\\.async).*"
                    + "|hive\\.security\\..*|hive\\.users\\.in\\.admin\\.role|hive\\.conf\\.(restricted|hidden)\\.list"
                    + "|hive\\.metastore\\.(uris|(sasl|kerberos|authentication|use\\.ssl|keystore|truststore|client\\.plain).*)"
                    + "|javax\\.jdo\\..*|hadoop\\.(security|proxyuser|rpc)\\..*|skep\\.(data|server|auth|audit)\\..*");

    /**
     * These tune a statement and no more. Hadoop's other settings can name classes and commands, or send the server's
     * keys elsewhere, and so can a folder that the server writes to. A name with no dot is a script's own variable.
     */
    private static final Pattern HARMLESS = Pattern.compile("\\w+|system:.*"
            + "|(hive|skep|orc|parquet|avro|tez|spark|llap)\\.(?!.*(dir|path|folder|jars?|files|archives)$)[\\w.-]+"
            + "|hive\\.exec\\.max\\.created\\.files|hive\\.merge\\.\\w+"
            + "|mapreduce\\.job\\.(name|queuename|priority|reduces|maps|ubertask\\.\\w+|reduce\\.slowstart\\.completedmaps)"
            + "|mapreduce\\.(map|reduce)\\.(memory\\.mb|cpu\\.vcores|speculative|maxattempts|output\\.compress)"
            + "|mapreduce\\.task\\.(timeout|io\\.sort\\.\\w+)|yarn\\.app\\.mapreduce\\.am\\.resource\\.(mb|cpu-vcores)"
            + "|mapreduce\\.input\\.fileinputformat\\.(split\\.[\\w.]+|input\\.dir\\.recursive)"
            + "|mapreduce\\.output\\.fileoutputformat\\.compress(\\.codec|\\.type)?"
            + "|mapred\\.(job\\.(name|priority|queue\\.name)|(map|reduce)\\.tasks|(max|min)\\.split\\.size[\\w.]*"
            + "|output\\.compress(ion\\.(codec|type))?|input\\.dir\\.recursive)");

    private SettingRules() {}

    public static void check(String key, String value, Access access, Configuration site) {
        String name = key.strip();
        if (FIXED.matcher(name).matches()
                || site.getTrimmedStringCollection("hive.conf.restricted.list").stream()
                        .anyMatch(name::startsWith)) {
            throw AccessError.FIXED_SETTING.of(key);
        }
        // Hadoop replaces ${name} in a value by any setting or variable of the environment, secret or not.
        if (!HARMLESS.matcher(key).matches() || (value.contains("${") && key.contains("."))) {
            access.requireCode("Setting " + key);
        }
    }
}
