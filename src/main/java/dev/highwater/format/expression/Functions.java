package dev.highwater.format.expression;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The closed list of functions and operators, and the choice among those of one name. */
final class Functions {

    interface Of2<A, B, R> {
        @Nullable
        R apply(A first, B second);
    }

    interface Of3<A, B, C, R> {
        @Nullable
        R apply(A first, B second, C third);
    }

    interface Of4<A, B, C, D, R> {
        @Nullable
        R apply(A first, B second, C third, D fourth);
    }

    /** Makes a call of its arguments, whose types it checks itself. */
    interface Form {
        Term<?> of(List<Term<?>> arguments);
    }

    /** @param form is given arguments of exactly these types */
    private record Overload(List<SqlType<?>> parameters, Form form) {}

    private static final int NO_FIT = 1_000_000;
    private static final Set<String> CLOCKS = Set.of("now", "current_date", "current_timestamp", "localtimestamp");
    static final String READ_WITH_PATTERN =
            "reads a text by a format, which an expression cannot. Declare the field as a date or a datetime with a datePattern";

    private final Map<String, List<Overload>> overloads = new HashMap<>();
    private final Map<String, Form> forms = new HashMap<>();
    private final Casts casts;

    Functions(Casts casts, ZoneId zone, TextBudget budget) {
        this.casts = casts;
        new Logic(casts).addTo(this);
        NumberFunctions.addTo(this);
        new TextFunctions(casts, budget).addTo(this);
        new PatternFunctions(budget).addTo(this);
        new TimeFunctions(casts, new Zoned(zone)).addTo(this);
        new JsonFunctions(casts, budget).addTo(this);
    }

    SortedSet<String> names() {
        SortedSet<String> names = new TreeSet<>(overloads.keySet());
        names.addAll(forms.keySet());
        return names;
    }

    static void refuseIfClock(String name) {
        if (CLOCKS.contains(name)) {
            throw new BadValue(
                    "asks for the present time, but a row must be the same whenever its file is read. The table's loadedAt says when a row was loaded");
        }
    }

    void require(String name) {
        if (!overloads.containsKey(name) && !forms.containsKey(name)) {
            refuseIfClock(name);
            throw new BadValue(
                    name.equals("to_date")
                            ? READ_WITH_PATTERN
                            : "calls %s, which is not among the functions that an expression may use. The manual's page on shaping a table lists them"
                                    .formatted(Excerpt.quoted(name)));
        }
    }

    Term<?> call(String name, List<Term<?>> arguments) {
        Form form = forms.get(name);
        if (form != null) {
            return form.of(arguments);
        }
        Overload chosen =
                choose(name, arguments.stream().<SqlType<?>>map(Term::type).toList());
        return chosen.form()
                .of(IntStream.range(0, arguments.size())
                        .<Term<?>>mapToObj(i -> casts.explicit(
                                arguments.get(i), chosen.parameters().get(i)))
                        .toList());
    }

    void addForm(String name, Form form) {
        forms.put(name, form);
    }

    /** Where PostgreSQL has a function that is not on the list, so that no other is taken in its place. */
    void refuse(String name, List<SqlType<?>> parameters, String reason) {
        add(name, parameters, arguments -> {
            throw new BadValue(reason);
        });
    }

    /** Like those with more parameters, it is not called for a null, and gives null. */
    <A, R> void add(String name, SqlType<A> a, SqlType<R> result, Term.Mapping<A, R> function) {
        add(name, List.of(a), arguments -> arguments.get(0).as(a).map(result, function));
    }

    <A, B, R> void add(String name, SqlType<A> a, SqlType<B> b, SqlType<R> result, Of2<A, B, R> function) {
        add(
                name,
                List.of(a, b),
                arguments -> of(arguments.get(0).as(a), arguments.get(1).as(b), result, function));
    }

    <A, B, C, R> void add(
            String name, SqlType<A> a, SqlType<B> b, SqlType<C> c, SqlType<R> result, Of3<A, B, C, R> function) {
        add(name, List.of(a, b, c), arguments -> {
            Term<A> first = arguments.get(0).as(a);
            Term<B> second = arguments.get(1).as(b);
            Term<C> third = arguments.get(2).as(c);
            return new Term<>(result, row -> {
                A one = first.of(row);
                B two = second.of(row);
                C three = third.of(row);
                return one == null || two == null || three == null ? null : function.apply(one, two, three);
            });
        });
    }

    <A, B, C, D, R> void add(
            String name,
            SqlType<A> a,
            SqlType<B> b,
            SqlType<C> c,
            SqlType<D> d,
            SqlType<R> result,
            Of4<A, B, C, D, R> function) {
        add(name, List.of(a, b, c, d), arguments -> {
            Term<A> first = arguments.get(0).as(a);
            Term<B> second = arguments.get(1).as(b);
            Term<C> third = arguments.get(2).as(c);
            Term<D> fourth = arguments.get(3).as(d);
            return new Term<>(result, row -> {
                A one = first.of(row);
                B two = second.of(row);
                C three = third.of(row);
                D four = fourth.of(row);
                return one == null || two == null || three == null || four == null
                        ? null
                        : function.apply(one, two, three, four);
            });
        });
    }

    static <A, B, R> Term<R> of(Term<A> first, Term<B> second, SqlType<R> result, Of2<A, B, R> function) {
        return new Term<>(result, row -> {
            A one = first.of(row);
            B two = second.of(row);
            return one == null || two == null ? null : function.apply(one, two);
        });
    }

    static void requireCount(String name, List<Term<?>> arguments, int min, int max) {
        if (arguments.size() < min || arguments.size() > max) {
            throw Failures.wrongArgument(name, arguments.size() < min ? "too few arguments" : "too many arguments");
        }
    }

    private void add(String name, List<SqlType<?>> parameters, Form form) {
        overloads.computeIfAbsent(name, first -> new ArrayList<>()).add(new Overload(parameters, form));
    }

    private Overload choose(String name, List<SqlType<?>> given) {
        List<Overload> all = requireNonNull(overloads.get(name));
        boolean isOperator = !Character.isLetter(name.charAt(0));
        Map.Entry<Integer, List<Overload>> best = all.stream()
                .collect(groupingBy(each -> distance(given, each.parameters(), isOperator), TreeMap::new, toList()))
                .firstEntry();
        if (best.getKey() >= NO_FIT) {
            throw Failures.wrongArgument(
                    name,
                    "%s, but it takes %s"
                            .formatted(
                                    spelled(given),
                                    all.stream()
                                            .map(each -> spelled(each.parameters()))
                                            .collect(joining(" or "))));
        }
        if (best.getValue().size() > 1) {
            throw Failures.wrongArgument(
                    name,
                    spelled(given) + ", which can mean several things; cast the constant to the type that is meant");
        }
        return best.getValue().get(0);
    }

    /**
     * Ranks as PostgreSQL does: first by the arguments that keep their type, then by those that become a double or a
     * timestamptz. A text in quotes has the type of an operator's other side if it can, and else stays a text if it can.
     */
    private static int distance(List<SqlType<?>> given, List<SqlType<?>> wanted, boolean isOperator) {
        if (given.size() != wanted.size()) {
            return NO_FIT;
        }
        int distance = 0;
        for (int i = 0; i < given.size(); i++) {
            SqlType<?> from = given.get(i);
            SqlType<?> to = wanted.get(i);
            if (from.equals(SqlType.UNKNOWN)) {
                boolean isText = to.equals(SqlType.TEXT) || to.settingReader().isPresent();
                distance += isOperator && given.contains(to) ? 0 : isText ? 1 : 2;
            } else if (from.widensTo(to)) {
                distance += to.equals(SqlType.DOUBLE) || to.equals(SqlType.TIMESTAMPTZ) ? 100 : 110;
            } else if (!from.equals(to)) {
                return NO_FIT;
            }
        }
        return distance;
    }

    private static String spelled(List<SqlType<?>> types) {
        return types.stream().map(SqlType::toString).collect(joining(", ", "(", ")"));
    }
}
