package dev.highwater.format.expression;

import dev.highwater.format.value.BadValue;
import dev.highwater.model.Row;
import org.jspecify.annotations.Nullable;

/** A part of an expression, with its type known, ready to be evaluated. */
record Term<T>(SqlType<T> type, Evaluation<T> evaluation) {

    interface Evaluation<T> {
        /** Throws {@link BadValue} where PostgreSQL would raise an error. */
        @Nullable
        T of(Row row);
    }

    interface Mapping<A, R> {
        @Nullable
        R apply(A value);
    }

    private record Fixed<T>(@Nullable T value) implements Evaluation<T> {
        @Override
        public @Nullable T of(Row row) {
            return value;
        }
    }

    static <T> Term<T> constant(SqlType<T> type, @Nullable T value) {
        return new Term<>(type, new Fixed<>(value));
    }

    @Nullable
    T of(Row row) {
        return evaluation.of(row);
    }

    boolean is(SqlType<?> other) {
        return type.equals(other);
    }

    /** For a term that is known to have that type. */
    @SuppressWarnings("unchecked")
    <U> Term<U> as(SqlType<U> same) {
        if (!is(same)) {
            throw new IllegalArgumentException(type + " is not " + same);
        }
        return (Term<U>) this;
    }

    /** Null stays null. */
    <R> Term<R> map(SqlType<R> result, Mapping<T, R> mapping) {
        return new Term<>(result, row -> {
            T value = of(row);
            return value == null ? null : mapping.apply(value);
        });
    }

    /** The same, but a constant is mapped at once, so that a faulty one is found when the table is defined. */
    <R> Term<R> mapEarly(SqlType<R> result, Mapping<T, R> mapping) {
        if (evaluation instanceof Fixed<T> fixed) {
            T value = fixed.value();
            return constant(result, value == null ? null : mapping.apply(value));
        }
        return map(result, mapping);
    }
}
