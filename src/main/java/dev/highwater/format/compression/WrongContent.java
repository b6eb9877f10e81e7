package dev.highwater.format.compression;

import java.io.IOException;

/** An archive that is whole, but does not hold one file of data. The message says so, and what to do. */
public final class WrongContent extends IOException {
    WrongContent(String message) {
        super(message);
    }
}
