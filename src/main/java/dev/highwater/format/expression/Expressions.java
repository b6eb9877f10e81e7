package dev.highwater.format.expression;

import dev.highwater.format.value.BadValue;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnSource;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import java.time.DateTimeException;
import java.util.List;
import java.util.SortedSet;

/** Makes formulas of the expressions of one table, all for one thread. Each {@link BadValue} continues the words "the expression". */
public final class Expressions {

    public static final int MAX_LENGTH = 4000;

    private final List<Column> columns;
    private final Limits limits;
    private final TextBudget budget;
    private final Casts casts;
    private final Functions functions;

    public Expressions(TableSpec table, Limits limits) {
        this.columns = table.readColumns();
        this.limits = limits;
        budget = new TextBudget(limits);
        casts = new Casts(table.timeZone(), limits, budget);
        functions = new Functions(casts, table.timeZone(), budget);
    }

    /** Checks the syntax of what a user wrote. Names and types are left to {@link #compile}. */
    public static ColumnSource.Expression parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new BadValue(ErrorCode.LIMIT_EXCEEDED, "is over the limit of %d characters".formatted(MAX_LENGTH));
        }
        Tokens tokens = new Tokens(text);
        Parser parser = new Parser(tokens);
        parser.whole();
        return new ColumnSource.Expression(tokens.written(), parser.columns());
    }

    /** For the computed column in this slot of a row. */
    public Formula compile(int slot) {
        Column column = columns.get(slot);
        Syntax syntax = new Parser(new Tokens(column.source().expression().orElseThrow())).whole();
        Formula formula;
        try {
            Term<?> term = new Compiler(columns, functions, casts, budget).compile(syntax);
            formula = ColumnValues.write(term, column, slot, casts, limits);
        } catch (ArithmeticException | DateTimeException ofConstant) {
            throw noSuchTime();
        }
        return (row, parser) -> {
            try {
                formula.compute(row, parser);
            } catch (ArithmeticException | DateTimeException e) {
                throw noSuchTime();
            }
        };
    }

    /** Before the formulas of each row. */
    public void startRow() {
        budget.renew();
    }

    SortedSet<String> functionNames() {
        return functions.names();
    }

    /** Only the functions of dates and intervals leave their ranges to the JDK. */
    private static BadValue noSuchTime() {
        return new BadValue("gives a date or an interval that does not exist");
    }
}
