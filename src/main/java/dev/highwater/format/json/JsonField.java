package dev.highwater.format.json;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/** A place within the records that is of interest, and where its value lies in the latest that has it. For one thread. */
final class JsonField {

    /** By name, or by the index in an array. Others are skipped, unless this is a row. */
    final Map<String, JsonField> members = new LinkedHashMap<>();
    /** Fields of the same row that spell its name in another way. */
    final List<JsonField> respellings = new ArrayList<>();
    /** What a field that no column takes has held. */
    final JsonKinds kinds = new JsonKinds();

    /** What columns call it, if it is a field of a row. */
    @Nullable
    String name;
    /** The pointer to it, if its fields are a row's, so that all of them are noted. */
    @Nullable
    String row;

    boolean isDeclared;
    boolean isMet;
    int membersMet;

    /** The number of the record that the rest is from; 0 before any had the field. */
    long record;

    JsonToken token = JsonToken.VALUE_NULL;
    /** With the quotes of a string. */
    int start;

    int end;
    boolean isEscaped;

    @Nullable
    ConnectSchema schema;

    private byte[] content = {};
    private int contentLength;
    private long contentRecord;

    /** Whether its content lies in the text as it is meant. */
    boolean isPlain() {
        return !isEscaped && token != JsonToken.VALUE_NULL && (schema == null || schema.logical() == null);
    }

    /** The array that holds a string's content, or any other value's text. It lasts until the next record. */
    byte[] content(byte[] text) {
        if (!isEscaped) {
            return text;
        }
        if (contentRecord != record) {
            if (content.length < end - start) {
                content = new byte[end - start];
            }
            contentLength = JsonText.unescape(text, start + 1, end - 1, content);
            contentRecord = record;
        }
        return content;
    }

    int contentStart() {
        return isEscaped ? 0 : token == JsonToken.VALUE_STRING ? start + 1 : start;
    }

    /** Known after {@link #content}. */
    int contentLength() {
        return isEscaped ? contentLength : token == JsonToken.VALUE_STRING ? end - start - 2 : end - start;
    }
}
