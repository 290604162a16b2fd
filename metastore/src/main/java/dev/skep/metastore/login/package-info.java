/** Who is at the other end of a connection: passwords, LDAP and Kerberos, over SASL and HTTP, and the audit log. */
@NullMarked
package dev.skep.metastore.login;

import org.jspecify.annotations.NullMarked;
