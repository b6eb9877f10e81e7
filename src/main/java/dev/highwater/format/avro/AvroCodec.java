package dev.highwater.format.avro;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** How the blocks of a file are packed, each by itself. */
enum AvroCodec {
    NULL,
    DEFLATE,
    SNAPPY,
    ZSTANDARD,
    BZIP2,
    XZ;

    static Optional<AvroCodec> named(String name) {
        return Stream.of(values())
                .filter(codec -> codec.toString().equals(name))
                .findFirst();
    }

    /** As a file names it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
