package dev.highwater.format.expression;

import dev.highwater.format.expression.Syntax.Call;
import dev.highwater.format.expression.Syntax.Cast;
import dev.highwater.format.expression.Syntax.ColumnName;
import dev.highwater.format.expression.Syntax.Constant;
import dev.highwater.format.expression.Tokens.Kind;
import dev.highwater.format.expression.Tokens.Token;
import dev.highwater.format.value.BadValue;
import dev.highwater.model.ErrorCode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads an expression, and groups its operators as PostgreSQL does. It spells out forms such as {@code between} in simpler ones. */
final class Parser {

    static final int MAX_DEPTH = 100;

    /** From the loosest to the tightest. */
    private enum Level {
        ANY,
        OR,
        AND,
        NOT,
        IS,
        COMPARISON("=", "<>", "<", "<=", ">", ">="),
        MEMBERSHIP,
        OTHER("||", "->", "->>", "#>", "#>>", "?", "~", "~*", "!~", "!~*"),
        SUM("+", "-"),
        PRODUCT("*", "/", "%"),
        POWER("^"),
        ZONE,
        SIGN;

        @SuppressWarnings("ImmutableEnumChecker") // Set.of cannot be changed.
        private final Set<String> signs;

        Level(String... signs) {
            this.signs = Set.of(signs);
        }

        boolean isTighterThan(Level other) {
            return compareTo(other) > 0;
        }
    }

    private static final Set<String> KEYWORDS = Set.of(
            "and",
            "or",
            "not",
            "is",
            "in",
            "like",
            "ilike",
            "when",
            "then",
            "else",
            "end",
            "as",
            "from",
            "for",
            "distinct");
    private static final Set<String> QUERIES = Set.of("select", "with", "table", "exists");
    private static final Set<String> MEMBERSHIPS = Set.of("between", "in", "like", "ilike");
    private static final Set<String> TYPES_OF_CONSTANTS = Set.of("date", "timestamp", "timestamptz", "interval");

    private final Tokens tokens;
    private final Set<String> columns = new LinkedHashSet<>();
    private int depth;

    Parser(Tokens tokens) {
        this.tokens = tokens;
    }

    static BadValue tooDeep() {
        return new BadValue(
                ErrorCode.LIMIT_EXCEEDED,
                "is nested more than %d deep; compute a part of it in a column that is not stored"
                        .formatted(MAX_DEPTH));
    }

    Syntax whole() {
        Syntax syntax = expression();
        tokens.take(Kind.END, "an operator or its end");
        return syntax;
    }

    /** Those that what was read names. */
    List<String> columns() {
        return List.copyOf(columns);
    }

    private Syntax expression() {
        return above(Level.ANY);
    }

    /** As far as the operators are tighter than this. */
    private Syntax above(Level floor) {
        if (++depth > MAX_DEPTH) {
            throw tooDeep();
        }
        Syntax left = prefixed();
        Level last = Level.ANY;
        for (Level level = levelAhead(); level.isTighterThan(floor); level = levelAhead()) {
            if (level == Level.COMPARISON && last == level) {
                throw tokens.unexpected("'and' or 'or', since comparisons do not chain");
            }
            left = infix(left, level);
            last = level;
        }
        depth--;
        return left;
    }

    private Level levelAhead() {
        Token next = tokens.peek();
        if (next.kind() == Kind.SIGN) {
            return Stream.of(Level.values())
                    .filter(level -> level.signs.contains(next.value()))
                    .findFirst()
                    .orElse(Level.ANY);
        }
        if (MEMBERSHIPS.stream().anyMatch((next.is("not") ? tokens.afterNext() : next)::is)) {
            return Level.MEMBERSHIP;
        }
        return switch (next.kind() == Kind.WORD ? next.value() : "") {
            case "or" -> Level.OR;
            case "and" -> Level.AND;
            case "is" -> Level.IS;
            case "at" -> Level.ZONE;
            default -> Level.ANY;
        };
    }

    private Syntax infix(Syntax left, Level level) {
        return switch (level) {
            case OR, AND -> {
                String word = tokens.peek().value();
                List<Syntax> operands = new ArrayList<>(List.of(left));
                while (tokens.take(word)) {
                    operands.add(above(level));
                }
                yield new Call(word, operands);
            }
            case IS -> {
                tokens.expect("is");
                yield negatedIf(tokens.take("not"), test(left));
            }
            case MEMBERSHIP -> negatedIf(tokens.take("not"), membership(left));
            case ZONE -> {
                List.of("at", "time", "zone").forEach(tokens::expect);
                yield new Call("at time zone", left, above(level));
            }
            default -> {
                String sign = tokens.take(Kind.SIGN, "an operator").value();
                yield negatedIf(sign.startsWith("!"), new Call(sign.replace("!", ""), left, above(level)));
            }
        };
    }

    private Syntax test(Syntax value) {
        if (tokens.take(List.of("distinct", "from"))) {
            return new Call("is distinct from", value, above(Level.IS));
        }
        if (tokens.take("null")) {
            return new Call("is null", value);
        }
        if (tokens.peek().is("true") || tokens.peek().is("false")) {
            return negatedIf(true, new Call("is distinct from", value, primary()));
        }
        throw tokens.unexpected("null, true, false or distinct from");
    }

    private Syntax membership(Syntax value) {
        String word = tokens.take(Kind.WORD, "a test").value();
        if (word.equals("between")) {
            Syntax least = above(Level.MEMBERSHIP);
            tokens.expect("and");
            return new Call("and", new Call(">=", value, least), new Call("<=", value, above(Level.MEMBERSHIP)));
        }
        if (word.equals("in")) {
            tokens.expect("(");
            List<Syntax> choices = listAfter(expression());
            tokens.expect(")");
            return new Call(
                    "or",
                    choices.stream()
                            .<Syntax>map(choice -> new Call("=", value, choice))
                            .toList());
        }
        return new Call(word, value, above(Level.MEMBERSHIP));
    }

    private Syntax prefixed() {
        if (tokens.take("not")) {
            return negatedIf(true, above(Level.NOT));
        }
        if (tokens.peek().is("-") || tokens.peek().is("+")) {
            return new Call(tokens.take(Kind.SIGN, "a sign").value(), above(Level.SIGN));
        }
        Syntax value = primary();
        while (tokens.take("::")) {
            value = new Cast(value, CastTarget.read(tokens));
        }
        return value;
    }

    private Syntax primary() {
        if (tokens.take("(")) {
            return closed(expression());
        }
        return switch (tokens.peek().kind()) {
            case NUMBER ->
                new Constant(
                        Numbers.constant(tokens.take(Kind.NUMBER, "a number").value()));
            case TEXT -> text();
            case QUOTED_NAME -> column();
            case WORD -> word(tokens.peek().value());
            case SIGN, END -> throw tokens.unexpected("a value");
        };
    }

    private Syntax word(String word) {
        if (QUERIES.contains(word)) {
            throw new BadValue("must not hold a query. A column named %s needs double quotes".formatted(word));
        }
        if (KEYWORDS.contains(word)) {
            throw tokens.unexpected("a value. A column of that name needs double quotes");
        }
        if (tokens.take("null")) {
            return nothing();
        }
        if (tokens.take("true") || tokens.take("false")) {
            return new Constant(Term.constant(SqlType.BOOLEAN, word.equals("true")));
        }
        if (tokens.take("case")) {
            return choice();
        }
        if (tokens.take(List.of(word, "("))) {
            return closed(call(word));
        }
        if (TYPES_OF_CONSTANTS.contains(word) && tokens.afterNext().kind() == Kind.TEXT) {
            CastTarget<?> type = CastTarget.read(tokens);
            return new Cast(text(), type);
        }
        return column();
    }

    /** Has each condition with its result, and last the result for none. */
    private Syntax choice() {
        Syntax subject = tokens.peek().is("when") ? null : expression();
        List<Syntax> parts = new ArrayList<>();
        tokens.expect("when");
        do {
            parts.add(subject == null ? expression() : new Call("=", subject, expression()));
            tokens.expect("then");
            parts.add(expression());
        } while (tokens.take("when"));
        parts.add(tokens.take("else") ? expression() : nothing());
        tokens.expect("end");
        return new Call("case", parts);
    }

    /** From after its opening bracket up to the closing one. */
    private Syntax call(String name) {
        if (tokens.peek().is(")") || tokens.peek().is("*")) {
            tokens.take("*");
            return new Call(name);
        }
        return switch (name) {
            case "cast" -> {
                Syntax value = expression();
                tokens.expect("as");
                yield new Cast(value, CastTarget.read(tokens));
            }
            case "extract" -> {
                Syntax field = tokens.peek().kind() == Kind.TEXT
                        ? text()
                        : new Constant(Term.constant(
                                SqlType.UNKNOWN,
                                tokens.take(Kind.WORD, "a field such as year").value()));
                tokens.expect("from");
                yield new Call(name, field, expression());
            }
            case "position" -> {
                Syntax sought = above(Level.MEMBERSHIP);
                tokens.expect("in");
                yield new Call("strpos", expression(), sought);
            }
            case "substring" -> substring();
            case "trim" -> trim();
            default -> new Call(name, listAfter(expression()));
        };
    }

    private Syntax substring() {
        Syntax text = expression();
        if (!tokens.take("from")) {
            return new Call("substring", listAfter(text));
        }
        Syntax from = expression();
        return tokens.take("for") ? new Call("substring", text, from, expression()) : new Call("substring", text, from);
    }

    private Syntax trim() {
        String name = "btrim";
        if (tokens.take("leading")) {
            name = "ltrim";
        } else if (tokens.take("trailing")) {
            name = "rtrim";
        } else {
            tokens.take("both");
        }
        if (tokens.take("from")) {
            return new Call(name, expression());
        }
        Syntax first = expression();
        return tokens.take("from") ? new Call(name, expression(), first) : new Call(name, listAfter(first));
    }

    private List<Syntax> listAfter(Syntax first) {
        List<Syntax> all = new ArrayList<>(List.of(first));
        while (tokens.take(",")) {
            all.add(expression());
        }
        return all;
    }

    private Syntax closed(Syntax inner) {
        tokens.expect(")");
        return inner;
    }

    private Syntax text() {
        return new Constant(Term.constant(
                SqlType.UNKNOWN, tokens.take(Kind.TEXT, "a text in quotes").value()));
    }

    private Syntax column() {
        String name = tokens.takeColumnName();
        columns.add(name);
        return new ColumnName(name);
    }

    private static Syntax nothing() {
        return new Constant(Term.constant(SqlType.UNKNOWN, null));
    }

    private static Syntax negatedIf(boolean negated, Syntax test) {
        return negated ? new Call("not", test) : test;
    }
}
