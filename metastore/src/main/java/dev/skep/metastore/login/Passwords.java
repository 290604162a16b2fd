package dev.skep.metastore.login;

import java.io.IOException;
import java.util.Optional;

/** Somewhere that users' passwords are checked. */
interface Passwords {
    /**
     * The user's name as Skep is to know it, if the password is theirs.
     *
     * @throws IOException if that cannot be told, which lets nobody in
     */
    Optional<String> check(String user, String password) throws IOException;
}
