package dev.highwater.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Bytes;
import dev.highwater.model.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/**
 * Recognises Kafka Connect's wrapper: an object of exactly a {@code schema} and a {@code payload}. The schema is most of
 * each record and seldom changes, so one that has been seen is known by its bytes and not parsed again. For one thread.
 */
final class ConnectWrapper {

    static final int MAX_SCHEMA_BYTES = 4 << 20;
    static final int NONE = -1;

    private static final int MAX_KNOWN = 8;
    private static final byte[] SCHEMA = "\"schema\"".getBytes(UTF_8);
    private static final byte[] PAYLOAD = "\"payload\"".getBytes(UTF_8);

    /** Text by its place in the block, and the schema in it. */
    private record Known(int from, int to, @Nullable ConnectSchema schema) {}

    private final JsonTokens tokens;
    private final byte[] text;
    /** Wrappers up to their payloads, each on one line. */
    private final List<Known> known = new ArrayList<>();

    private @Nullable ConnectSchema schema;
    private int end;
    /** A schema's own text, for wrappers whose keys have been sorted. */
    private @Nullable Known lastParsed;

    ConnectWrapper(JsonTokens tokens) {
        this.tokens = tokens;
        text = tokens.text();
    }

    /** Whether the object that starts here has one of the two names first. */
    boolean mayStartAt(int start) {
        int name = JsonText.skipSpace(text, start + 1, tokens.length());
        return JsonText.startsWith(text, name, tokens.length(), SCHEMA)
                || JsonText.startsWith(text, name, tokens.length(), PAYLOAD);
    }

    /** Where the payload starts if all before it is as in an earlier wrapper, or {@link #NONE}. More may follow it. */
    int payloadAfterKnownSchema(int start) {
        for (Known each : known) {
            int payload = start + each.to() - each.from();
            if (payload < tokens.length() && Arrays.equals(text, start, payload, text, each.from(), each.to())) {
                schema = each.schema();
                return payload;
            }
        }
        return NONE;
    }

    /** Parses the object that starts here, and answers where its payload does, or {@link #NONE} if it is no wrapper. */
    int payloadOf(int start) {
        int schemaStart = NONE;
        int schemaEnd = NONE;
        int payload = NONE;
        tokens.moveTo(start);
        tokens.next();
        for (String name = tokens.parser().nextName();
                name != null;
                name = tokens.parser().nextName()) {
            JsonToken token = tokens.next();
            if (name.equals("payload") && payload == NONE) {
                payload = tokens.start();
                tokens.skipNested();
            } else if (name.equals("schema")
                    && schemaStart == NONE
                    && (token == JsonToken.START_OBJECT || token == JsonToken.VALUE_NULL)) {
                schemaStart = tokens.start();
                schemaEnd = tokens.skipNested();
            } else {
                return NONE;
            }
        }
        end = tokens.start() + 1;
        if (schemaStart == NONE || payload == NONE) {
            return NONE;
        }
        schema = text[schemaStart] == '{' ? schemaAt(schemaStart, schemaEnd) : null;
        if (schema != null && schema.type() == null) {
            return NONE;
        }
        if (schemaStart < payload && Bytes.indexOfLineEnd(text, start, payload) == payload) {
            remember(new Known(start, payload, schema));
        }
        return payload;
    }

    /** Of the wrapper that was last found. */
    @Nullable
    ConnectSchema schema() {
        return schema;
    }

    /** Of the object that was last parsed. */
    int end() {
        return end;
    }

    private ConnectSchema schemaAt(int from, int to) {
        if (to - from > MAX_SCHEMA_BYTES) {
            throw new BadValue(
                    ErrorCode.LIMIT_EXCEEDED, "its schema is over %d bytes long".formatted(MAX_SCHEMA_BYTES));
        }
        Known last = lastParsed;
        if (last != null && last.schema() != null && Arrays.equals(text, from, to, text, last.from(), last.to())) {
            return last.schema();
        }
        tokens.moveTo(from);
        tokens.next();
        ConnectSchema read = ConnectSchema.read(tokens.parser());
        lastParsed = new Known(from, to, read);
        return read;
    }

    private void remember(Known wrapper) {
        if (known.size() == MAX_KNOWN) {
            known.remove(MAX_KNOWN - 1);
        }
        known.add(0, wrapper);
    }
}
