package dev.highwater.model;

import static java.util.stream.Collectors.joining;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tells whether a file still has the bytes that were read of it, and so would give the same rows. It is kept in the form
 * in which it is stored, because a refresh loads one for each applied file and looks into few.
 *
 * @param text the file's size, the sum, and the ranges that went into it, as in {@code 900 00c0ffee00c0ffee 4-70 836-900}
 */
public record Checksum(String text) {

    /** The bytes from {@code start} up to, but not including, {@code end}. */
    public record Range(long start, long end) {}

    /** The ranges are in order, and do not touch. */
    public static Checksum of(long size, long sum, List<Range> ranges) {
        return new Checksum(ranges.stream()
                .map(range -> " " + range.start() + "-" + range.end())
                .collect(joining("", size + " " + HexFormat.of().toHexDigits(sum), "")));
    }

    /** The same, with a digest of whatever else decides the file's rows. Mixing it in once more takes it out again. */
    public Checksum mixedWith(long digest) {
        return digest == 0 ? this : of(size(), HexFormat.fromHexDigitsToLong(text.split(" ", 3)[1]) ^ digest, ranges());
    }

    public long size() {
        return Long.parseLong(text.substring(0, text.indexOf(' ')));
    }

    public List<Range> ranges() {
        return Stream.of(text.split(" ", -1))
                .skip(2)
                .map(range -> range.split("-", 2))
                .map(ends -> new Range(Long.parseLong(ends[0]), Long.parseLong(ends[1])))
                .toList();
    }

    @Override
    public String toString() {
        return text;
    }
}
