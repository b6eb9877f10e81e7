package dev.highwater.model;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Collects the invalid fields of one request, so that they are all reported at once. */
public final class Violations {

    /** A fault of one field, which is named by a path such as {@code columns[2].type}. */
    public record Violation(String field, String message) implements Serializable {}

    /** A request that was refused because of its fields. */
    public static final class Refusal extends HighwaterException {

        private final List<Violation> violations;

        public Refusal(ErrorCode code, String message, List<Violation> violations) {
            super(code, message);
            this.violations = List.copyOf(violations);
        }

        /** The refusal of one part of a request, as that of the whole. */
        public static Refusal within(String field, String title, HighwaterException refused) {
            String message = refused.failure().message();
            List<Violation> faults = refused instanceof Refusal refusal && !refusal.violations.isEmpty()
                    ? refusal.violations.stream()
                            .map(fault -> new Violation(field + "." + fault.field(), fault.message()))
                            .toList()
                    : List.of(new Violation(field, "is refused: " + message));
            return new Refusal(refused.failure().code(), title + ": " + message, faults);
        }

        public List<Violation> violations() {
            return violations;
        }
    }

    private final Map<String, Violation> byField = new LinkedHashMap<>();
    private ErrorCode code = ErrorCode.INVALID_REQUEST;

    public static Refusal refusal(String field, String message) {
        return new Refusal(ErrorCode.INVALID_REQUEST, field + " " + message, List.of(new Violation(field, message)));
    }

    /**
     * Only a field's first fault is kept: a value of the wrong type is not also called missing.
     *
     * @param message continues the field's name, as in "is required"
     */
    public void add(String field, String message) {
        byField.putIfAbsent(field, new Violation(field, message));
    }

    public void addOverLimit(String field, String message) {
        code = ErrorCode.LIMIT_EXCEEDED;
        add(field, message);
    }

    /** Runs a check of one part of the request, which names its fields without the prefix, and may throw what it finds. */
    public void checkPart(String prefix, Consumer<Violations> check) {
        Violations part = new Violations();
        byField.values().stream()
                .filter(fault -> fault.field().startsWith(prefix))
                .forEach(fault -> part.add(fault.field().substring(prefix.length()), fault.message()));
        try {
            check.accept(part);
        } catch (Refusal refusal) {
            if (part.isEmpty()) {
                throw refusal;
            }
        }
        part.byField.values().forEach(fault -> add(prefix + fault.field(), fault.message()));
        if (part.code != ErrorCode.INVALID_REQUEST) {
            code = part.code;
        }
    }

    public boolean has(String field) {
        return byField.containsKey(field);
    }

    public boolean isEmpty() {
        return byField.isEmpty();
    }

    public void throwIfAny() {
        if (!isEmpty()) {
            List<Violation> all = List.copyOf(byField.values());
            String more = all.size() == 1 ? "" : " (and %d more)".formatted(all.size() - 1);
            throw new Refusal(code, all.get(0).field() + " " + all.get(0).message() + more, all);
        }
    }
}
