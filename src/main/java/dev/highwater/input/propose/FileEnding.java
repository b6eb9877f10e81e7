package dev.highwater.input.propose;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.FileFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The end of a file's name, as it is written there.
 *
 * @param type such as {@code .csv}; empty where the name has none
 * @param packing such as {@code .gz}; empty likewise
 */
public record FileEnding(String type, String packing) {

    /** A type has no long run of digits: Redshift appends {@code 0000_part_00} to whatever name it is given. */
    private static final Pattern ENDING = Pattern.compile(
            "(?i)(?<type>\\.[a-z]{1,10}\\d?)??(?<packing>\\.(?:gz|gzip|zst|zstd|bz2|bzip2|zip|snappy))?$");

    private static final Pattern NEVER_A_TABLE = Pattern.compile(
            "(?i)\\.(bak|old|orig|te?mp|part|partial|crc|md5?|sha1?|done|ok|lock|log|manifest|metadata|xml|ya?ml|html?|sql|tar|xlsx?)");

    public static FileEnding of(String name) {
        Matcher ending = ENDING.matcher(name);
        return ending.find()
                ? new FileEnding(
                        requireNonNullElse(ending.group("type"), ""), requireNonNullElse(ending.group("packing"), ""))
                : new FileEnding("", "");
    }

    /** The name without its ending. */
    public static String strip(String name) {
        return name.substring(0, name.length() - of(name).text().length());
    }

    public String text() {
        return type + packing;
    }

    /** The format that files of this type most likely have. */
    public Optional<FileFormat> format() {
        return Stream.of(FileFormat.values())
                .filter(format -> format.likelyExtension().matcher(type).find())
                .findFirst();
    }

    /** Whether it may as well be on prose, or on anything else, as on a table. */
    public boolean isVague() {
        return format().isEmpty() || type.matches("(?i)\\.(txt|dat)");
    }

    /** Whether it marks a copy, unfinished work or a file about other files, whatever that holds. */
    public boolean isNeverTable() {
        return NEVER_A_TABLE.matcher(type).matches();
    }
}
