package dev.highwater.format.expression;

import static dev.highwater.format.expression.SqlType.BOOLEAN;

import dev.highwater.format.value.BadValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;

/** Comparisons, the three-valued logic, and the choices among values of any one type. */
record Logic(Casts casts) {

    void addTo(Functions functions) {
        addComparison(functions, "=", order -> order == 0);
        addComparison(functions, "<>", order -> order != 0);
        addComparison(functions, "<", order -> order < 0);
        addComparison(functions, "<=", order -> order <= 0);
        addComparison(functions, ">", order -> order > 0);
        addComparison(functions, ">=", order -> order >= 0);
        functions.addForm("is distinct from", both -> distinct(both, commonType(both)));
        functions.addForm(
                "is null", one -> new Term<>(BOOLEAN, row -> one.get(0).of(row) == null));
        functions.add("not", BOOLEAN, BOOLEAN, value -> !value);
        functions.addForm("and", operands -> junction(operands, false));
        functions.addForm("or", operands -> junction(operands, true));
        functions.addForm("case", this::choice);
        functions.addForm("coalesce", values -> coalesce(values, commonType("coalesce", values)));
        functions.addForm("greatest", values -> extreme(values, commonType("greatest", values), 1));
        functions.addForm("least", values -> extreme(values, commonType("least", values), -1));
        functions.addForm("nullif", both -> {
            Functions.requireCount("nullif", both, 2, 2);
            return nullIf(both, commonType(both));
        });
    }

    private void addComparison(Functions functions, String sign, IntPredicate holds) {
        functions.addForm(sign, both -> comparison(both, commonType(both), holds));
    }

    private <T> Term<Boolean> comparison(List<Term<?>> both, SqlType<T> type, IntPredicate holds) {
        List<Term<T>> sides = all(both, type);
        Comparator<T> order = type.order();
        return Functions.of(sides.get(0), sides.get(1), BOOLEAN, (one, other) -> holds.test(order.compare(one, other)));
    }

    private <T> Term<Boolean> distinct(List<Term<?>> both, SqlType<T> type) {
        List<Term<T>> sides = all(both, type);
        Comparator<T> order = Comparator.nullsFirst(type.order());
        return new Term<>(
                BOOLEAN, row -> order.compare(sides.get(0).of(row), sides.get(1).of(row)) != 0);
    }

    /** It looks no further than the first operand that has the deciding value. */
    private Term<Boolean> junction(List<Term<?>> operands, boolean deciding) {
        List<Term<Boolean>> tests = operands.stream().map(this::condition).toList();
        return new Term<>(BOOLEAN, row -> {
            boolean isKnown = true;
            for (Term<Boolean> test : tests) {
                Boolean value = test.of(row);
                if (value == null) {
                    isKnown = false;
                } else if (value == deciding) {
                    return deciding;
                }
            }
            return isKnown ? Boolean.valueOf(!deciding) : null;
        });
    }

    private Term<?> choice(List<Term<?>> parts) {
        List<Term<Boolean>> conditions = new ArrayList<>();
        List<Term<?>> results = new ArrayList<>();
        for (int i = 0; i + 1 < parts.size(); i += 2) {
            conditions.add(condition(parts.get(i)));
            results.add(parts.get(i + 1));
        }
        results.add(parts.get(parts.size() - 1));
        return choice(conditions, results, commonType(results));
    }

    private <T> Term<T> choice(List<Term<Boolean>> conditions, List<Term<?>> results, SqlType<T> type) {
        List<Term<T>> values = all(results, type);
        return new Term<>(type, row -> {
            int chosen = 0;
            while (chosen < conditions.size()
                    && !Boolean.TRUE.equals(conditions.get(chosen).of(row))) {
                chosen++;
            }
            return values.get(chosen).of(row);
        });
    }

    private <T> Term<T> coalesce(List<Term<?>> choices, SqlType<T> type) {
        List<Term<T>> values = all(choices, type);
        return new Term<>(type, row -> {
            T value = null;
            for (int i = 0; value == null && i < values.size(); i++) {
                value = values.get(i).of(row);
            }
            return value;
        });
    }

    private <T> Term<T> extreme(List<Term<?>> choices, SqlType<T> type, int direction) {
        List<Term<T>> values = all(choices, type);
        Comparator<T> order = type.order();
        return new Term<>(type, row -> {
            T best = null;
            for (Term<T> each : values) {
                T value = each.of(row);
                if (value != null && (best == null || Integer.signum(order.compare(value, best)) == direction)) {
                    best = value;
                }
            }
            return best;
        });
    }

    private <T> Term<T> nullIf(List<Term<?>> both, SqlType<T> type) {
        List<Term<T>> sides = all(both, type);
        Comparator<T> order = type.order();
        return new Term<>(type, row -> {
            T value = sides.get(0).of(row);
            T unwanted = sides.get(1).of(row);
            return value != null && unwanted != null && order.compare(value, unwanted) == 0 ? null : value;
        });
    }

    private Term<Boolean> condition(Term<?> term) {
        if (!term.is(BOOLEAN) && !term.is(SqlType.UNKNOWN)) {
            throw new BadValue("has a %s value where it needs a condition".formatted(term.type()));
        }
        return casts.explicit(term, BOOLEAN);
    }

    private <T> List<Term<T>> all(List<Term<?>> terms, SqlType<T> type) {
        return terms.stream().map(term -> casts.explicit(term, type)).toList();
    }

    private static SqlType<?> commonType(String function, List<Term<?>> terms) {
        Functions.requireCount(function, terms, 1, Integer.MAX_VALUE);
        return commonType(terms);
    }

    private static SqlType<?> commonType(List<Term<?>> terms) {
        SqlType<?> common = SqlType.UNKNOWN;
        for (Term<?> term : terms) {
            if (common.equals(SqlType.UNKNOWN) || common.widensTo(term.type())) {
                common = term.type();
            } else if (!term.is(common)
                    && !term.is(SqlType.UNKNOWN)
                    && !term.type().widensTo(common)) {
                throw new BadValue("mixes %s with %s; cast one of them".formatted(common, term.type()));
            }
        }
        return common.equals(SqlType.UNKNOWN) ? SqlType.TEXT : common;
    }
}
