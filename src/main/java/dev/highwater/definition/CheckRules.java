package dev.highwater.definition;

import dev.highwater.model.Check;
import dev.highwater.model.Violations;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rules for a table's list of checks. */
record CheckRules(List<Check> checks, Violations violations) {

    private static final int MAX_CHECKS = 100;
    private static final int MAX_NAME_CHARS = 100;

    void check() {
        if (checks.size() > MAX_CHECKS) {
            violations.addOverLimit("checks", "has more than the limit of %d checks".formatted(MAX_CHECKS));
        }
        Set<String> names = new HashSet<>();
        for (int i = 0; i < checks.size(); i++) {
            String name = checks.get(i).name();
            String field = "checks[" + i + "].name";
            if (name.isBlank()
                    || name.length() > MAX_NAME_CHARS
                    || !name.codePoints().allMatch(CheckRules::isPrintable)) {
                violations.add(field, "must have 1 to %d characters, on one line".formatted(MAX_NAME_CHARS));
            } else if (!names.add(name)) {
                violations.add(field, "is the name of an earlier check");
            }
        }
    }

    private static boolean isPrintable(int character) {
        return !Character.isISOControl(character) && Character.getType(character) != Character.SURROGATE;
    }
}
