package dev.highwater.platform;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The PostgreSQL database that holds users' tables and Highwater's own. */
public sealed interface Database extends AutoCloseable permits EmbeddedDatabase, ExternalDatabase {

    /** A JDBC URL, which may hold a password. */
    String url();

    @Nullable
    String username();

    @Nullable
    String password();

    /** Where the password is kept, if Highwater generated it. */
    Optional<Path> passwordFile();

    @Override
    void close() throws IOException;
}
