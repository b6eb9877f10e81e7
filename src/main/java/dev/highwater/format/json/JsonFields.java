package dev.highwater.format.json;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.Pointers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;

/**
 * The tree of the places that are looked at in each record: those that columns name, and all fields of the objects that
 * hold rows. Everything else is skipped. For one thread.
 */
final class JsonFields {

    /** So many characters always fit a long. */
    private static final int SAFE_DIGITS = 18;

    /** Where a name leads: a top-level field of that name outranks the place that it points to. */
    record Source(JsonField named, @Nullable JsonField pointedTo) {}

    private final Limits limits;
    private final Function<String, @Nullable String> respelled;
    private final JsonField root = new JsonField();
    private final Map<String, JsonField> declared = new LinkedHashMap<>();
    private final List<JsonField> undeclared = new ArrayList<>();
    private long record;

    /**
     * @param rows pointers to the objects whose fields are all noted
     * @param respelled gives the declared name that an undeclared one stands for, or null
     */
    JsonFields(List<String> rows, Function<String, @Nullable String> respelled, Limits limits) {
        this.limits = limits;
        this.respelled = respelled;
        rows.forEach(row -> declare(Pointers.steps(row)).row = row);
    }

    Source source(String name) {
        // The place comes second, so that it is what other spellings of a nested row's field stand for.
        return new Source(column(List.of(name)), Pointers.isPointer(name) ? column(Pointers.steps(name)) : null);
    }

    /** The fields of rows that columns take, by name. */
    Map<String, JsonField> declared() {
        return declared;
    }

    /** The other fields of rows, in the order in which they came. */
    List<JsonField> undeclared() {
        return undeclared;
    }

    /** Whether any record has had the first step to a declared place. */
    boolean hasMetDeclared() {
        return root.members.values().stream().anyMatch(field -> field.isDeclared && field.record > 0);
    }

    /** Null if the record lacks it. */
    @Nullable
    JsonField find(Source source) {
        JsonField field = find(source.named());
        return field != null || source.pointedTo() == null ? field : find(source.pointedTo());
    }

    /** Forgets the values that were read. */
    void clear() {
        record++;
    }

    /** Reads the object that the tokens have just opened, and answers its end. */
    int read(JsonTokens tokens, @Nullable ConnectSchema schema) {
        readObject(tokens, root, schema);
        return tokens.start() + 1;
    }

    private @Nullable JsonField find(JsonField field) {
        if (field.record == record) {
            return field;
        }
        JsonField found = null;
        for (int i = 0; i < field.respellings.size(); i++) {
            JsonField other = field.respellings.get(i);
            if (other.record == record && found != null) {
                throw new BadValue(
                        ErrorCode.BAD_FILE,
                        "it is unclear whether its field is %s or %s; give the column the exact sourceName"
                                .formatted(
                                        Excerpt.quoted(String.valueOf(found.name)),
                                        Excerpt.quoted(String.valueOf(other.name))));
            }
            found = other.record == record ? other : found;
        }
        return found;
    }

    private void readObject(JsonTokens tokens, JsonField object, @Nullable ConnectSchema schema) {
        for (String name = tokens.parser().nextName();
                name != null;
                name = tokens.parser().nextName()) {
            JsonField field = object.members.get(name);
            if (field == null && object.row != null) {
                field = meet(object, object.row, name);
            }
            if (field != null && !field.isMet) {
                field.isMet = true;
                if (++object.membersMet > limits.maxColumns()) {
                    throw new BadValue(ErrorCode.LIMIT_EXCEEDED, ColumnMatching.tooManyColumns(limits));
                }
            }
            readMember(tokens, tokens.next(), field, field == null || schema == null ? null : schema.member(name));
        }
    }

    private void readArray(JsonTokens tokens, JsonField array, @Nullable ConnectSchema items) {
        int index = 0;
        for (JsonToken token = tokens.next(); token != JsonToken.END_ARRAY; token = tokens.next()) {
            readMember(tokens, token, array.members.get(Integer.toString(index++)), items);
        }
    }

    private void readMember(
            JsonTokens tokens, JsonToken token, @Nullable JsonField field, @Nullable ConnectSchema schema) {
        if (field == null) {
            tokens.parser().skipChildren();
            return;
        }
        int start = tokens.start();
        field.isEscaped = false;
        if (token == JsonToken.VALUE_STRING) {
            int end = JsonText.endOfPlain(tokens.text(), start + 1, tokens.length());
            field.isEscaped = end < tokens.length() && tokens.text()[end] == '\\';
            field.end = 1 + (field.isEscaped ? JsonText.endOfString(tokens.text(), end, tokens.length()) : end);
        } else if (token.isScalarValue()) {
            field.end = start + tokens.parser().getStringLength();
        } else {
            if (token == JsonToken.START_OBJECT && (field.row != null || !field.members.isEmpty())) {
                readObject(tokens, field, schema);
            } else if (token == JsonToken.START_ARRAY && !field.members.isEmpty()) {
                readArray(tokens, field, schema == null ? null : schema.items());
            }
            field.end = tokens.skipNested();
        }
        field.record = record;
        field.token = token;
        field.start = start;
        field.schema = schema;
        if (!field.isDeclared) {
            noteKind(tokens, field);
        }
    }

    private static void noteKind(JsonTokens tokens, JsonField field) {
        field.kinds.add(field.token);
        if (field.schema != null && field.schema.type() != null) {
            field.kinds.addDeclared(field.schema.type());
        } else if (field.token == JsonToken.VALUE_NUMBER_FLOAT && tokens.text()[field.end - 1] > '9') {
            field.kinds.addNonFinite();
        } else if (field.token == JsonToken.VALUE_NUMBER_INT
                && field.end - field.start > SAFE_DIGITS
                && JsonText.toLong(tokens.text(), field.start, field.end).isEmpty()) {
            field.kinds.addWide();
        }
    }

    private JsonField meet(JsonField object, String row, String member) {
        JsonField field = new JsonField();
        String name = nameOf(row, member);
        field.name = name;
        object.members.put(member, field);
        JsonField meant = declared.get(respelled.apply(name));
        if (meant == null) {
            undeclared.add(field);
        } else {
            field.isDeclared = true;
            meant.respellings.add(field);
        }
        return field;
    }

    private JsonField column(List<String> steps) {
        JsonField field = declare(steps);
        String row = declare(steps.subList(0, steps.size() - 1)).row;
        if (row != null) {
            field.name = nameOf(row, steps.get(steps.size() - 1));
            declared.put(field.name, field);
        }
        return field;
    }

    private JsonField declare(List<String> steps) {
        JsonField field = root;
        for (String step : steps) {
            field = field.members.computeIfAbsent(step, first -> new JsonField());
            field.isDeclared = true;
        }
        return field;
    }

    private static String nameOf(String row, String member) {
        return row.isEmpty() ? member : Pointers.child(row, member);
    }
}
