package dev.skep.metastore.login;

import java.io.IOException;
import java.net.InetAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authorize.DefaultImpersonationProvider;

/** Lets a service such as a notebook server act for its users, where {@code hadoop.proxyuser.*} says that it may. */
public final class Proxies {
    private Proxies() {}

    public static boolean allow(Configuration site, Login proxy, String user) {
        DefaultImpersonationProvider rules = new DefaultImpersonationProvider();
        rules.setConf(site);
        rules.init("hadoop.proxyuser");
        try {
            rules.authorize(
                    UserGroupInformation.createProxyUser(user, UserGroupInformation.createRemoteUser(proxy.user())),
                    InetAddress.getByName(proxy.address()));
            return Authentication.isName(user);
        } catch (IOException | IllegalArgumentException refused) {
            return false;
        }
    }
}
