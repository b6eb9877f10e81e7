package dev.highwater.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * The text that stands for a value which is as it was before. Where a column holds bytes, a list or a map, Debezium
 * writes the text as one of those, and without a schema the bytes look like any text.
 */
final class Placeholder {

    /** Of the longest form, with room for white space. */
    private static final int MAX_BYTES_PER_BYTE = 64;

    /** The encoding of a shorter text could be a value in its own right. */
    private static final int MIN_ENCODED_BYTES = 8;

    private final byte[] plain;
    private final byte[][] asText;
    private final List<byte[]> asJson;

    Placeholder(String text) {
        plain = text.getBytes(UTF_8);
        asText = plain.length < MIN_ENCODED_BYTES
                ? new byte[][] {plain}
                : new byte[][] {
                    plain,
                    Base64.getEncoder().encode(plain),
                    HexFormat.of().formatHex(plain).getBytes(UTF_8)
                };
        JsonNodeFactory json = JsonNodeFactory.instance;
        ArrayNode numbers = json.arrayNode();
        for (byte each : plain) {
            numbers.add(each);
        }
        Stream<JsonNode> spelled = Stream.of(
                json.stringNode(text),
                json.arrayNode().add(text),
                json.objectNode().put(text, text));
        Stream<JsonNode> encoded = Stream.of(
                json.arrayNode().add(plain),
                json.arrayNode().add(UUID.nameUUIDFromBytes(plain).toString()),
                numbers);
        asJson = (plain.length < MIN_ENCODED_BYTES ? spelled : Stream.concat(spelled, encoded))
                .map(node -> node.toString().getBytes(UTF_8))
                .toList();
    }

    boolean is(byte[] text, int offset, int length) {
        return spells(plain, text, offset, length);
    }

    /** In any form that a string column may get it in. */
    boolean isAsString(byte[] text, int offset, int length) {
        for (byte[] form : asText) {
            if (spells(form, text, offset, length)) {
                return true;
            }
        }
        return false;
    }

    /** For a column that is not null, and of a type that holds bytes. */
    boolean isIn(Row row, int column) {
        byte[] text = row.buffer(column);
        int offset = row.offset(column);
        int length = row.length(column);
        if (row.type(column) == ColumnType.STRING) {
            return isAsString(text, offset, length);
        }
        if (row.type(column) != ColumnType.JSON || length > (plain.length + 1) * MAX_BYTES_PER_BYTE) {
            return is(text, offset, length);
        }
        for (byte[] form : asJson) {
            if (equalsButForSpace(form, text, offset, offset + length)) {
                return true;
            }
        }
        return false;
    }

    private static boolean spells(byte[] form, byte[] text, int offset, int length) {
        return length == form.length && Arrays.equals(text, offset, offset + length, form, 0, length);
    }

    private static boolean equalsButForSpace(byte[] form, byte[] text, int from, int to) {
        int matched = 0;
        for (int at = from; at < to; at++) {
            if (matched < form.length && text[at] == form[matched]) {
                matched++;
            } else if (!Character.isWhitespace(text[at])) {
                return false;
            }
        }
        return matched == form.length;
    }
}
