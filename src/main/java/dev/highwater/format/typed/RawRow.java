package dev.highwater.format.typed;

import dev.highwater.format.value.Excerpt;
import dev.highwater.model.BadRow;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Shows a bad row as a JSON object of the columns that were read, by their names in the file. */
final class RawRow {

    /** UTF-8 takes at most three bytes for a {@code char}. */
    private static final int MAX_BYTES = 3 * BadRow.MAX_RAW_CHARS;

    private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

    private RawRow() {}

    /** Stops soon after {@link BadRow#MAX_RAW_CHARS}, where the text is cut anyway. */
    static String of(List<TypedField> fields, TypedValues[] values) {
        JsonBuffer json = new JsonBuffer(Limits.DEFAULT, false, bytes -> {});
        Set<Integer> shown = new HashSet<>();
        json.put('{');
        for (int i = 0; i < values.length && json.length() < MAX_BYTES; i++) {
            TypedField field = fields.get(i);
            if (shown.add(field.index())) {
                json.ascii(i == 0 ? "" : ",");
                json.string(field.name());
                json.put(':');
                write(json, field, values[i].type(), values[i].value());
            }
        }
        json.put('}');
        String text = Excerpt.decode(json.bytes(), 0, json.length(), BadRow.MAX_RAW_CHARS);
        // A byte that is not UTF-8 is shown after a backslash, which JSON wants doubled.
        return ESCAPE.matcher(text).replaceAll(escape -> escape.group(1).equals("x") ? "\\\\$0" : "$0");
    }

    private static void write(JsonBuffer json, TypedField field, StoredType type, Row value) {
        StoredKind kind = type.kind();
        if (value.isNull(0)) {
            json.ascii("null");
        } else if (kind == StoredKind.NESTED) {
            json.verbatim(value.buffer(0), value.offset(0), shownLength(value));
        } else if (isBytes(field, type)) {
            byte[] start = Arrays.copyOfRange(value.buffer(0), value.offset(0), value.offset(0) + shownLength(value));
            json.string(Base64.getEncoder().encodeToString(start));
        } else if (kind.isText()) {
            json.string(value.buffer(0), value.offset(0), shownLength(value));
        } else {
            json.scalar(kind, value);
        }
    }

    private static boolean isBytes(TypedField field, StoredType type) {
        return type.kind() == StoredKind.BINARY
                && (field.declared().type() == ColumnType.BINARY || type.connect() != null);
    }

    private static int shownLength(Row value) {
        return Math.min(value.length(0), MAX_BYTES);
    }
}
