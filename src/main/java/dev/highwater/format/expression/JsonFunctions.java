package dev.highwater.format.expression;

import static dev.highwater.format.expression.SqlType.BOOLEAN;
import static dev.highwater.format.expression.SqlType.DECIMAL;
import static dev.highwater.format.expression.SqlType.DOUBLE;
import static dev.highwater.format.expression.SqlType.INTEGER;
import static dev.highwater.format.expression.SqlType.JSON;
import static dev.highwater.format.expression.SqlType.TEXT;
import static dev.highwater.format.expression.SqlType.TIMESTAMP;
import static dev.highwater.format.expression.SqlType.TIMESTAMPTZ;
import static dev.highwater.format.expression.SqlType.UNKNOWN;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.highwater.model.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes {@code jsonb} values apart, and builds them. */
record JsonFunctions(Casts casts, TextBudget budget) {

    private static final SqlType<List<String>> PATH = SqlType.setting("{path}", JsonFunctions::path);
    private static final Pattern INDEX = Pattern.compile("[+-]?[0-9]{1,10}");

    void addTo(Functions functions) {
        addAccess(functions, "->", TEXT, Json::member);
        addAccess(functions, "->", INTEGER, JsonFunctions::element);
        addAccess(functions, "#>", PATH, JsonFunctions::follow);
        functions.add("?", JSON, TEXT, BOOLEAN, Json::has);
        functions.add("jsonb_typeof", JSON, TEXT, Json::kind);
        functions.add("jsonb_array_length", JSON, INTEGER, json -> {
            if (!json.isArray()) {
                throw Failures.wrongArgument("jsonb_array_length", "a JSON " + json.kind());
            }
            return json.size();
        });
        functions.addForm("to_jsonb", one -> {
            Functions.requireCount("to_jsonb", one, 1, 1);
            return asJson(one.get(0));
        });
        functions.addForm("jsonb_build_array", this::array);
        functions.addForm("jsonb_build_object", this::object);
    }

    /** The sign with a further {@code >} gives text. */
    private <K> void addAccess(Functions functions, String sign, SqlType<K> key, Functions.Of2<Json, K, Json> access) {
        functions.add(sign, JSON, key, JSON, access);
        functions.add(sign + ">", JSON, key, TEXT, (json, step) -> {
            Json found = access.apply(json, step);
            return found == null ? null : found.content(budget);
        });
    }

    private Term<Json> array(List<Term<?>> elements) {
        List<Term<Json>> values = elements.stream().map(this::asJson).toList();
        return new Term<>(
                JSON,
                row -> new Json(values.stream().map(value -> textOf(value, row)).collect(joining(", ", "[", "]"))));
    }

    private Term<Json> object(List<Term<?>> keysAndValues) {
        if (keysAndValues.size() % 2 != 0) {
            throw Failures.wrongArgument("jsonb_build_object", "a key without a value");
        }
        List<Term<String>> members = new ArrayList<>();
        for (int i = 0; i < keysAndValues.size(); i += 2) {
            if (!keysAndValues.get(i).is(TEXT) && !keysAndValues.get(i).is(UNKNOWN)) {
                throw Failures.wrongArgument("jsonb_build_object", "a key that is not a text");
            }
            Term<String> key = casts.explicit(keysAndValues.get(i), TEXT);
            Term<Json> value = asJson(keysAndValues.get(i + 1));
            members.add(new Term<>(TEXT, row -> {
                String name = key.of(row);
                if (name == null) {
                    throw Failures.wrongArgument("jsonb_build_object", "a key that is null");
                }
                return Json.ofString(name).text() + ": " + textOf(value, row);
            }));
        }
        return new Term<>(
                JSON,
                row -> new Json(members.stream().map(member -> member.of(row)).collect(joining(", ", "{", "}"))));
    }

    private Term<Json> asJson(Term<?> term) {
        if (term.is(JSON)) {
            return term.as(JSON);
        }
        Term<String> text = casts.explicit(term, TEXT);
        if (term.is(BOOLEAN) || term.is(INTEGER) || term.is(DECIMAL)) {
            return text.map(JSON, Json::new);
        }
        if (term.is(DOUBLE)) {
            return text.map(
                    JSON,
                    number -> number.endsWith("NaN") || number.endsWith("Infinity")
                            ? Json.ofString(number)
                            : new Json(number));
        }
        if (term.is(TIMESTAMP) || term.is(TIMESTAMPTZ)) {
            return text.map(JSON, time -> Json.ofString(time.replace(' ', 'T').replaceFirst("[+-]\\d\\d$", "$0:00")));
        }
        return text.map(JSON, Json::ofString);
    }

    private static String textOf(Term<Json> value, Row row) {
        return requireNonNullElse(value.of(row), Json.NULL).text();
    }

    /** To PostgreSQL, a single value is an array of itself here. */
    private static @Nullable Json element(Json json, long position) {
        boolean isSingle = !json.isArray() && !json.isObject();
        return isSingle && (position == 0 || position == -1) ? json : json.element(position);
    }

    private static @Nullable Json follow(Json json, List<String> path) {
        Json found = json;
        for (int i = 0; found != null && i < path.size(); i++) {
            String step = path.get(i);
            found = found.isArray() && INDEX.matcher(step).matches()
                    ? found.element(Long.parseLong(step))
                    : found.member(step);
        }
        return found;
    }

    private static List<String> path(String text) {
        List<String> steps = text.matches("\\{[^{}\"\\\\]+}")
                ? Stream.of(text.substring(1, text.length() - 1).split(",", -1))
                        .map(String::trim)
                        .toList()
                : List.of("");
        if (steps.stream().anyMatch(step -> step.isEmpty() || step.equalsIgnoreCase("null"))) {
            throw Failures.wrongArgument(
                    "#>", "a path that is not spelled like {address,lines,0}; take other keys one by one with ->");
        }
        return steps;
    }
}
