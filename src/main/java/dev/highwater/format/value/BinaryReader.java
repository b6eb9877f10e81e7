package dev.highwater.format.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.highwater.model.BinaryEncoding;
import dev.highwater.model.Row;
import java.util.Base64;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads bytes that are spelled as text. */
final class BinaryReader implements TypeReader {
    /** What a value that was taken for Base64 shows. */
    enum Hint {
        COULD_BE_HEX,
        ONLY_BASE64
    }

    private static final int PREFIX = 2;

    private final @Nullable BinaryEncoding encoding;
    private final int slot;
    private final FileHabits habits;
    private final Set<Hint> noted = EnumSet.noneOf(Hint.class);

    BinaryReader(@Nullable BinaryEncoding encoding, int slot, FileHabits habits) {
        this.encoding = encoding;
        this.slot = slot;
        this.habits = habits;
    }

    @Override
    public void read(byte[] text, int from, int to, Row row) {
        String spelled = new String(text, from, to - from, ISO_8859_1);
        byte[] value;
        try {
            value = encoding == null
                    ? unaided(spelled)
                    : encoding == BinaryEncoding.HEX ? hex(spelled) : base64(spelled);
        } catch (IllegalArgumentException e) {
            throw new BadValue(
                    encoding == null
                            ? "is neither Base64 nor hexadecimal digits after \\x"
                            : "is not %s, which the column's binaryEncoding asks for"
                                    .formatted(
                                            encoding == BinaryEncoding.HEX ? "pairs of hexadecimal digits" : "Base64"));
        }
        row.setBytes(slot, value, 0, value.length);
    }

    private byte[] unaided(String spelled) {
        // SQL Server's spelling is also Base64, but next to no real Base64 looks like it.
        if (spelled.startsWith("\\x") || (spelled.startsWith("0x") && isHex(spelled, PREFIX))) {
            return hex(spelled);
        }
        byte[] value = base64(spelled);
        Hint hint = spelled.length() % 2 == 0 && isHex(spelled, 0) ? Hint.COULD_BE_HEX : Hint.ONLY_BASE64;
        if (!spelled.isEmpty() && noted.add(hint)) {
            habits.note(slot, hint);
        }
        return value;
    }

    private static boolean isHex(String spelled, int from) {
        return spelled.chars().skip(from).allMatch(HexFormat::isHexDigit);
    }

    private static byte[] hex(String spelled) {
        boolean prefixed = spelled.startsWith("\\x") || spelled.startsWith("0x") || spelled.startsWith("0X");
        return HexFormat.of().parseHex(spelled, prefixed ? PREFIX : 0, spelled.length());
    }

    private static byte[] base64(String spelled) {
        return Base64.getDecoder().decode(spelled.replace("\r", "").replace("\n", ""));
    }
}
