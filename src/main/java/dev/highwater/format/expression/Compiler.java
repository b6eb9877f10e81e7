package dev.highwater.format.expression;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Looks up the names in one expression, and gives each of its parts a type. */
final class Compiler {

    /** A part counts each time that it is evaluated, as the value before {@code in} is for each choice. */
    private static final int MAX_PARTS = 10_000;

    private final List<Column> columns;
    private final Functions functions;
    private final Casts casts;
    private final TextBudget budget;
    private int parts;
    private int depth;

    Compiler(List<Column> columns, Functions functions, Casts casts, TextBudget budget) {
        this.columns = columns;
        this.functions = functions;
        this.casts = casts;
        this.budget = budget;
    }

    Term<?> compile(Syntax syntax) {
        if (++parts > MAX_PARTS) {
            throw new BadValue(
                    ErrorCode.LIMIT_EXCEEDED,
                    "takes more than %d steps; compute what it tests in a column that is not stored"
                            .formatted(MAX_PARTS));
        }
        if (++depth > Parser.MAX_DEPTH) {
            throw Parser.tooDeep();
        }
        Term<?> term = syntax.compileWith(this);
        depth--;
        return budget.counting(term);
    }

    Term<?> column(String name) {
        for (int slot = 0; slot < columns.size(); slot++) {
            if (columns.get(slot).name().equals(name) && !columns.get(slot).isOwn()) {
                return ColumnValues.read(columns.get(slot), slot);
            }
        }
        Functions.refuseIfClock(name);
        String advice = columns.stream()
                .map(Column::name)
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .map(alike -> (alike.equals(alike.toLowerCase(Locale.ROOT))
                                ? "In double quotes, capitals count: \"%s\""
                                : "A name with capitals needs double quotes: \"%s\"")
                        .formatted(alike))
                .orElse(
                        "A field that is not to be kept is declared with \"stored\": false, and a text has single quotes");
        throw new BadValue("names %s, which is no declared column. %s".formatted(Excerpt.quoted(name), advice));
    }

    Term<?> call(String name, List<Syntax> arguments) {
        functions.require(name);
        List<Term<?>> terms = new ArrayList<>();
        for (Syntax argument : arguments) {
            terms.add(compile(argument));
        }
        return functions.call(name, terms);
    }

    <T> Term<T> cast(Syntax value, CastTarget<T> target) {
        return casts.explicit(compile(value), target.type()).mapEarly(target.type(), target.fit()::apply);
    }
}
