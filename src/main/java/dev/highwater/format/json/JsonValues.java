package dev.highwater.format.json;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowFinisher;
import dev.highwater.format.connect.ConnectColumn;
import dev.highwater.format.connect.ConnectType;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import dev.highwater.format.value.JsonSyntax;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Gives the values of a block's records to one column: as they are written, unless a schema says more. For one thread. */
final class JsonValues {

    private final ReadRequest request;
    private final int slot;
    private final ColumnType type;
    private final RowFinisher finisher;
    private final JsonRecords records;
    private final byte[] text;
    private final byte decimalSeparator;

    private @Nullable ConnectColumn connect;
    private @Nullable JsonSyntax syntax;

    JsonValues(ReadRequest request, int slot, RowFinisher finisher, JsonRecords records, byte[] text) {
        this.request = request;
        this.slot = slot;
        this.finisher = finisher;
        this.records = records;
        this.text = text;
        type = request.columns().get(slot).type();
        boolean keepsText = type == ColumnType.STRING || type == ColumnType.JSON;
        decimalSeparator = (byte)
                (keepsText ? '.' : requireNonNullElse(request.table().csv().decimalSeparator(), '.'));
    }

    void give(@Nullable JsonField value) {
        if (value == null || value.token == JsonToken.VALUE_NULL) {
            finisher.setNull(slot);
            return;
        }
        try {
            if (value.schema == null || !giveBySchema(value, value.schema)) {
                giveAsWritten(value);
            }
        } catch (BadValue bad) {
            boolean isOfValue = bad.code() == ErrorCode.BAD_ROW;
            finisher.reject(
                    slot,
                    bad.code(),
                    (isOfValue ? Excerpt.quoted(text, value.start, value.end) + " " : "") + bad.fault());
        }
    }

    private void giveAsWritten(JsonField value) {
        if (value.token == JsonToken.VALUE_STRING && type == ColumnType.JSON) {
            giveStringAsJson(value);
        } else if (value.token == JsonToken.VALUE_NUMBER_FLOAT && decimalSeparator != '.') {
            giveWithSeparator(value);
        } else {
            finisher.text(slot, value.content(text), value.contentStart(), value.contentLength());
        }
    }

    /** Producers that know no nested values write an object or an array as a string. Any other string stays one. */
    private void giveStringAsJson(JsonField value) {
        byte[] content = value.content(text);
        int to = value.contentStart() + value.contentLength();
        int first = JsonText.skipSpace(content, value.contentStart(), to);
        if (first < to && (content[first] == '{' || content[first] == '[') && isJson(content, first, to)) {
            finisher.text(slot, content, first, to - first);
        } else {
            finisher.text(slot, text, value.start, value.end - value.start);
        }
    }

    private boolean isJson(byte[] content, int from, int to) {
        if (syntax == null) {
            syntax = new JsonSyntax(request.limits().maxJsonDepth());
        }
        try {
            syntax.check(content, from, to);
            return true;
        } catch (BadValue bad) {
            return bad.code() == ErrorCode.LIMIT_EXCEEDED;
        }
    }

    /** The table's CSV files have decimal commas, so its columns expect those. */
    private void giveWithSeparator(JsonField value) {
        byte[] number = Arrays.copyOfRange(text, value.start, value.end);
        for (int at = 0; at < number.length; at++) {
            number[at] = number[at] == '.' ? decimalSeparator : number[at];
        }
        finisher.text(slot, number, 0, number.length);
    }

    /** False if the value means what it shows, as a decimal does that is written as a number. */
    private boolean giveBySchema(JsonField value, ConnectSchema schema) {
        ConnectType logical = schema.logical();
        boolean isString = value.token == JsonToken.VALUE_STRING;
        if (logical == null) {
            boolean isBinary = isString && schema.type() == ColumnType.BINARY && type == ColumnType.BINARY;
            if (isBinary) {
                ByteBuffer bytes = decode(value);
                finisher.row().setBytes(slot, bytes.array(), bytes.arrayOffset(), bytes.limit());
            }
            return isBinary;
        }
        if (connect == null) {
            connect = new ConnectColumn(request, slot, finisher);
        }
        ConnectType.Stored stored = logical.stored();
        if (stored == ConnectType.Stored.NUMBER && value.token == JsonToken.VALUE_NUMBER_INT) {
            OptionalLong count = JsonText.toLong(text, value.start, value.end);
            if (count.isEmpty()) {
                return false;
            }
            connect.setNumber(logical, count.getAsLong());
        } else if (stored == ConnectType.Stored.TEXT && isString) {
            connect.setText(logical, value.content(text), value.contentStart(), value.contentLength());
        } else if (stored == ConnectType.Stored.BYTES && isString) {
            ByteBuffer bytes = decode(value);
            connect.setBytes(logical, bytes.array(), bytes.arrayOffset(), bytes.limit());
        } else if (stored == ConnectType.Stored.STRUCT && value.token == JsonToken.START_OBJECT) {
            giveVariableDecimal(connect, records.parserAt(value.start));
        } else {
            return false;
        }
        return true;
    }

    private ByteBuffer decode(JsonField value) {
        byte[] content = value.content(text);
        if (value.contentLength() > request.limits().maxFieldBytes()) {
            throw new BadValue(ErrorCode.LIMIT_EXCEEDED, RowFinisher.fieldTooLong(request.limits()));
        }
        try {
            return Base64.getDecoder().decode(ByteBuffer.wrap(content, value.contentStart(), value.contentLength()));
        } catch (IllegalArgumentException e) {
            throw new BadValue("is not Base64, which its schema asks for");
        }
    }

    private static void giveVariableDecimal(ConnectColumn column, JsonParser parser) {
        Integer scale = null;
        byte[] unscaled = null;
        try {
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                JsonToken token = parser.nextToken();
                if (name.equals("scale") && token == JsonToken.VALUE_NUMBER_INT) {
                    scale = parser.getIntValue();
                } else if (name.equals("value") && token == JsonToken.VALUE_STRING) {
                    unscaled = parser.getBinaryValue();
                }
                parser.skipChildren();
            }
        } catch (JacksonException e) {
            unscaled = null;
        }
        if (scale == null || unscaled == null) {
            throw new BadValue("is not a scale and a value in Base64, which its schema asks for");
        }
        column.setDecimal(scale, unscaled, 0, unscaled.length);
    }
}
