package dev.highwater.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Reads the elements of a JSON list, each as a field of the array's type would be. The JSON is well-formed. */
final class ArrayFitter implements Fitter {

    static final int MAX_ELEMENTS = 100_000;

    private static final String ADVICE = "leave out the column's storeAs to keep it as JSON";

    private final Column element;
    private final ValueParser parser;
    private final Fitter fitter;
    private final int maxDigits;
    private final Row value;
    private Row values;

    private byte[] text = {};
    private int at;
    private int end;

    ArrayFitter(Column element, ZoneId zone, Limits limits) {
        List<Column> alone = List.of(element);
        this.element = element;
        parser = new ValueParser(alone, 0, new TypeReader.Locality(zone, '.'), limits, FileHabits.none(alone));
        fitter = Fitter.ofScalar(element, false);
        maxDigits = limits.maxFieldBytes();
        value = new Row(alone);
        values = new Row(alone);
    }

    @Override
    public void fit(Row row, int slot) {
        text = row.buffer(slot);
        at = row.offset(slot);
        end = at + row.length(slot);
        if (takes('n')) {
            row.setNull(slot);
            return;
        }
        if (!takes('[')) {
            throw new BadValue("is not a list; " + ADVICE);
        }
        int count = 0;
        long digits = 0;
        for (boolean more = !takes(']'); more; more = takes(',')) {
            makeRoom(count);
            readElement();
            values.copy(count++, value, 0);
            digits += digitsOfValue();
            if (digits > maxDigits) {
                throw new BadValue("has numbers of over %d digits in all; %s".formatted(maxDigits, ADVICE));
            }
        }
        row.setElements(slot, new Row.Elements(values, count));
    }

    private void readElement() {
        if (takes('[') || takes('{')) {
            throw new BadValue("holds a list or an object, which cannot be an element of an array; " + ADVICE);
        }
        int from = at;
        if (takes('"')) {
            readString(from);
            return;
        }
        while (at < end && text[at] > ' ' && text[at] != ',' && text[at] != ']') {
            at++;
        }
        if (Bytes.spells(text, from, at, "null")) {
            value.setNull(0);
        } else {
            parse(text, from, at);
        }
    }

    private void readString(int quote) {
        boolean escaped = false;
        for (; at < end && text[at] != '"'; at++) {
            if (text[at] == '\\') {
                escaped = true;
                at++;
            }
        }
        int close = Math.min(at++, end);
        if (!escaped) {
            parse(text, quote + 1, close);
            return;
        }
        try {
            byte[] plain = JsonMapper.shared()
                    .readValue(text, quote, Math.min(at, end) - quote, String.class)
                    .getBytes(UTF_8);
            parse(plain, 0, plain.length);
        } catch (JacksonException e) {
            throw new BadValue("has a string that cannot be read; " + ADVICE);
        }
    }

    private void parse(byte[] bytes, int from, int to) {
        try {
            parser.parse(bytes, from, to - from, value);
            if (value.isNull(0)) {
                throw new BadValue("is blank");
            }
            fitter.fit(value, 0);
        } catch (BadValue bad) {
            // A field's faults advise on settings that an element does not have.
            throw new BadValue("has the element %s, which %s; give the column another storeAs, or none"
                    .formatted(Excerpt.quoted(bytes, from, to), bad.fault().split(";", 2)[0]));
        }
    }

    /** A few bytes such as {@code 1e99999} stand for very many. */
    private long digitsOfValue() {
        return element.type() != ColumnType.DECIMAL || value.isNull(0) || value.wideDecimal(0) == null
                ? 0
                : value.decimal(0).precision()
                        + Math.abs((long) value.decimal(0).scale());
    }

    private void makeRoom(int count) {
        if (count == MAX_ELEMENTS) {
            throw new BadValue("has more than the limit of %d elements; %s".formatted(MAX_ELEMENTS, ADVICE));
        }
        if (count == values.size()) {
            Row larger = new Row(Collections.nCopies(2 * count, element));
            for (int i = 0; i < count; i++) {
                larger.copy(i, values, i);
            }
            values = larger;
        }
    }

    /** Moves past white space, and past the mark if that is next. */
    private boolean takes(char mark) {
        while (at < end && Character.isWhitespace(text[at])) {
            at++;
        }
        boolean found = at < end && text[at] == mark;
        at += found ? 1 : 0;
        return found;
    }
}
