package dev.highwater.platform;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;

/** The PostgreSQL database that holds users' tables and Highwater's own. */
public sealed interface Database extends AutoCloseable permits EmbeddedDatabase, ExternalDatabase {

    /** A JDBC URL, which may hold a password. */
    String url();

    @Nullable
    String username();

    @Nullable
    String password();

    /** The role and its password as the driver takes them, in new properties that the caller may add to. */
    default Properties credentials() {
        Properties properties = new Properties();
        PGProperty.USER.set(properties, username());
        PGProperty.PASSWORD.set(properties, password());
        return properties;
    }

    /** Where the password is kept, if Highwater generated it. */
    Optional<Path> passwordFile();

    @Override
    void close() throws IOException;
}
