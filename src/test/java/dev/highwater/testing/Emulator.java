package dev.highwater.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.URI;

/** The storage emulators that {@code .ci/emulators} starts, and names in the environment. */
public enum Emulator {
    AZURE,
    S3;

    /** The account on Azurite, and the id of the access key on SeaweedFS. */
    static final String USER = "lake";

    public boolean isRunning() {
        return System.getenv("HIGHWATER_TEST_" + name()) != null;
    }

    /** Skips the test if the emulator does not run. */
    public URI endpoint() {
        assumeTrue(isRunning(), "There is no emulator of " + this + ". Run the tests through .ci/emulators");
        return URI.create(System.getenv("HIGHWATER_TEST_" + name()));
    }

    public static String secret() {
        return System.getenv("HIGHWATER_TEST_SECRET");
    }
}
