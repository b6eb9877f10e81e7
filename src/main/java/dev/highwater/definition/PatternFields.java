package dev.highwater.definition;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.ChangeFields;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Input;
import dev.highwater.model.Input.OnRemoved;
import dev.highwater.model.PathPattern;
import dev.highwater.model.Pointers;
import dev.highwater.model.Readiness;
import dev.highwater.model.Violations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Resolves the fields of the kinds of input whose files a pattern picks. */
record PatternFields(InputDefinition sent, Violations violations) {

    private static final int MAX_PATTERNS = 20;
    private static final int MAX_ORDER_FIELDS = 8;
    private static final Duration MAX_SETTLE = Duration.ofDays(7);

    Input fileSet() {
        FileFormat format = sent.requiredFormat(violations);
        Readiness readiness = readiness();
        return one().<Input>map(pattern -> new Input.FileSet(
                        pattern,
                        format,
                        requireNonNullElse(sent.onRemoved(), OnRemoved.DEFAULT),
                        readiness,
                        looksBack(pattern)))
                .orElse(InputDefinition.UNKNOWN);
    }

    Input snapshots() {
        FileFormat format = sent.requiredFormat(violations);
        Readiness readiness = readiness();
        return one().<Input>map(pattern -> new Input.Snapshots(pattern, format, readiness))
                .orElse(InputDefinition.UNKNOWN);
    }

    Input changes() {
        FileFormat format = sent.requiredFormat(violations);
        PathPattern initial = sent.initial() == null
                ? null
                : parse(sent.initial(), "input.initial").orElse(null);
        return new Input.Changes(several(), initial, format, changeFields(format), readiness());
    }

    private boolean looksBack(PathPattern pattern) {
        boolean asked = requireNonNullElse(sent.lookback(), false);
        if (asked && pattern.dateGrain().isEmpty()) {
            violations.add(
                    "input.lookback",
                    "needs a pattern that binds one date, such as {day:yyyy}-{day:MM}-{day:dd}/{*}.csv");
            return false;
        }
        return asked;
    }

    private ChangeFields changeFields(FileFormat format) {
        if (format == FileFormat.CSV) {
            Fields.absent(sent.row(), "input.row", "is for nested records, which CSV has not", violations);
            Fields.absent(
                    sent.deletedRow(), "input.deletedRow", "is for nested records, which CSV has not", violations);
        }
        if (Fields.elements(sent.orderBy()).size() > MAX_ORDER_FIELDS) {
            violations.add("input.orderBy", "has more than " + MAX_ORDER_FIELDS + " fields");
        }
        if ("".equals(sent.unchanged())) {
            violations.add(
                    "input.unchanged", "must not be empty; leave it out if every upsert gives all of its values");
        }
        String row = pointer(requireNonNullElse(sent.row(), ""));
        return new ChangeFields(
                sent.operation() == null ? null : sent.operation().resolve(violations),
                row,
                sent.deletedRow() == null ? row : pointer(sent.deletedRow()),
                Fields.each(sent.orderBy(), "input.orderBy", (field, place) -> field.resolve(place, violations)),
                sent.unchanged());
    }

    private static String pointer(String name) {
        return name.isEmpty() || Pointers.isPointer(name) ? name : Pointers.child("", name);
    }

    private Readiness readiness() {
        String marker = sent.readyMarker();
        if (marker != null && !marker.matches("(?!\\.{1,2}$)[^/\\\\{}*]+")) {
            violations.add("input.readyMarker", "must be the name of one file, such as _SUCCESS");
        }
        return new Readiness(
                marker,
                sent.settle() == null
                        ? Duration.ZERO
                        : Fields.duration(sent.settle(), MAX_SETTLE, "input.settle", violations));
    }

    private Optional<PathPattern> one() {
        return sent.pattern() == null ? parse("", "input.pattern") : parse(sent.pattern(), "input.pattern");
    }

    private List<PathPattern> several() {
        JsonNode list = sent.pattern();
        if (list == null || !list.isArray()) {
            return one().stream().toList();
        }
        if (list.isEmpty() || list.size() > MAX_PATTERNS) {
            violations.add("input.pattern", "must list 1 to %d patterns".formatted(MAX_PATTERNS));
            return List.of();
        }
        return IntStream.range(0, list.size())
                .boxed()
                .flatMap(i -> parse(list.get(i), "input.pattern[" + i + "]").stream())
                .toList();
    }

    private Optional<PathPattern> parse(JsonNode pattern, String field) {
        if (!pattern.isString()) {
            violations.add(field, "must be a string");
            return Optional.empty();
        }
        return parse(pattern.stringValue(), field);
    }

    private Optional<PathPattern> parse(String pattern, String field) {
        String text = Fields.relativePath(pattern, field, violations);
        if (text.isEmpty()) {
            violations.add(field, "is required");
            return Optional.empty();
        }
        if (text.replaceAll("\\{\\*+}", "").contains("*")) {
            violations.add(field, "has a bare *; write {*}, or {**} to cross folders");
        }
        try {
            return Optional.of(new PathPattern(text));
        } catch (IllegalArgumentException e) {
            violations.add(field, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }
}
