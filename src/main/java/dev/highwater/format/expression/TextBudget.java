package dev.highwater.format.expression;

import dev.highwater.format.value.BadValue;
import dev.highwater.model.Limits;
import java.util.function.ToIntFunction;

/** Bounds the text that is made for one row, so that no expression can fill the heap. For one thread. */
final class TextBudget {

    private final long limit;
    private long spent;

    TextBudget(Limits limits) {
        limit = limits.maxRecordBytes();
    }

    void renew() {
        spent = 0;
    }

    /** Before a text of so many characters is made. */
    void requireRoom(long characters) {
        if (characters > limit - spent) {
            throw new BadValue(
                    "makes over %d characters of text for one row, the limit HIGHWATER_LIMITS_MAX_RECORD_BYTES"
                            .formatted(limit));
        }
    }

    void spend(long characters) {
        requireRoom(characters);
        spent += characters;
    }

    /** Counts each value of the term, if it is of a type that has a length. */
    Term<?> counting(Term<?> term) {
        if (term.is(SqlType.TEXT)) {
            return counting(term.as(SqlType.TEXT), String::length);
        }
        if (term.is(SqlType.BINARY)) {
            return counting(term.as(SqlType.BINARY), bytes -> bytes.length);
        }
        return term.is(SqlType.JSON)
                ? counting(term.as(SqlType.JSON), json -> json.text().length())
                : term;
    }

    private <T> Term<T> counting(Term<T> term, ToIntFunction<T> length) {
        return term.mapEarly(term.type(), value -> {
            spend(length.applyAsInt(value));
            return value;
        });
    }
}
