package dev.skep.runtime.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource({
        "fs.s3a.secret.key, true",
        "fs.s3a.bucket.b.access.key, true",
        "fs.s3a.session.token, true",
        "fs.azure.account.key.a.blob.core.windows.net, true",
        "ssl.server.keystore.keypassword, true",
        "javax.jdo.option.ConnectionURL, true",
        "fs.s3a.aws.credentials.provider, false",
        "dfs.block.access.token.enable, false",
        "mapreduce.job.complete.cancel.delegation.tokens, false"
    })
    void aSecretIsToldByItsName(String key, boolean secret) {
        assertThat(Secrets.isSecret(key)).isEqualTo(secret);
    }

    @Test
    void textLosesItsSecrets() {
        assertThat(Secrets.masked(
                        "jdbc:x://ada:clover@db/x?password=clover&a=b ('a.secret.key' = 'cl\\'over', 'b'='c')"))
                .isEqualTo("jdbc:x://ada:****@db/x?password=****&a=b ('a.secret.key' = ****, 'b'='c')");
    }

    @Test
    void settingsTravelWithoutTheirSecrets() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new Settings(Map.of("fs.s3a.secret.key", "clover", "a", "b")));
        }
        assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                .isEqualTo(new Settings(Map.of("a", "b")));
    }
}
