package dev.highwater.input.cdm;

import dev.highwater.model.ErrorCode;
import java.util.List;

/** Bounds the attributes that one discovery holds in memory, of all its entities together. */
public final class AttributeBudget {

    private static final long MAX_BYTES = 48L << 20;
    private static final int BYTES_PER_ATTRIBUTE = 120;

    private long bytes;

    /** Gives the attributes back, or fails the document that declares them. */
    public List<Attribute> take(String document, List<Attribute> attributes) {
        for (Attribute attribute : attributes) {
            bytes += BYTES_PER_ATTRIBUTE
                    + attribute.name().length()
                    + attribute.declaredType().length();
        }
        if (bytes > MAX_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED.inFile(
                    document,
                    "it is not read to its end, since the attributes found so far take over %d MB. Discover fewer entities at a time"
                            .formatted(MAX_BYTES >> 20));
        }
        return attributes;
    }
}
