package dev.skep.runtime.user;

import dev.skep.runtime.settings.Setting;
import dev.skep.runtime.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.PrivilegedAction;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javax.security.auth.Subject;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.SubjectUtil;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The user as whom a session reaches HDFS and YARN: the process's own, or one for whom it is a proxy. Hadoop learns the
 * user from the calling thread, so work that moves to another thread must be {@link #carried}.
 */
public final class Identity {
    public static final Setting<Boolean> DO_AS = Setting.flag(
            "hive.server2.enable.doAs",
            false,
            "Whether the server reaches HDFS and submits jobs as each client's user, and not as its own.");

    private final @Nullable UserGroupInformation proxy;
    private final AtomicInteger calls = new AtomicInteger();
    private volatile boolean retired;

    private Identity(@Nullable UserGroupInformation proxy) {
        this.proxy = proxy;
    }

    public static Identity of(String user, Settings site) {
        if (!site.get(DO_AS)) {
            return new Identity(null);
        }
        try {
            UserGroupInformation own = UserGroupInformation.getLoginUser();
            return new Identity(
                    user.equals(own.getShortUserName()) ? null : UserGroupInformation.createProxyUser(user, own));
        } catch (IOException noLogin) {
            throw new UncheckedIOException(noLogin);
        }
    }

    /** The same work as the caller's user. A pooled thread would otherwise stay the user whose statement started it. */
    public static Runnable carried(Runnable work) {
        Subject caller = SubjectUtil.current();
        PrivilegedAction<Boolean> action = () -> {
            work.run();
            return true;
        };
        return () -> SubjectUtil.doAs(caller, action);
    }

    public <T> T call(Supplier<T> work) {
        if (proxy == null) {
            return work.get();
        }
        calls.incrementAndGet();
        try {
            return proxy.doAs((PrivilegedAction<T>) work::get);
        } finally {
            if (calls.decrementAndGet() == 0 && retired) {
                closeFileSystems(proxy);
            }
        }
    }

    public void run(Runnable work) {
        var unused = call(() -> {
            work.run();
            return true;
        });
    }

    /** Does the last work. Hadoop's connections for the user are closed once no statement is using them any more. */
    public void retire(Runnable last) {
        run(() -> {
            retired = true;
            last.run();
        });
    }

    private static void closeFileSystems(UserGroupInformation proxy) {
        try {
            FileSystem.closeAllForUGI(proxy);
        } catch (IOException failure) {
            LoggerFactory.getLogger(Identity.class).warn("Could not close the file systems of {}", proxy, failure);
        }
    }
}
