package dev.highwater.input.fileset;

import static java.util.stream.Collectors.toSet;

import dev.highwater.model.ColumnNames;
import dev.highwater.model.PathPattern;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the pattern for paths of one shape, with a variable for each slot that means something. */
record SlotWriter(List<PathShape> paths) {

    private static final Pattern HIVE_KEY = Pattern.compile("([^/=]+)=$");
    private static final Pattern LABEL = Pattern.compile("(\\p{L}+)[-_ ]?$");
    private static final Set<String> COUNTERS = Set.of("part", "chunk", "file", "batch", "data", "export", "v");

    /** @param keepConstants whether a number that is the same in every path is spelled out */
    String write(boolean keepConstants) {
        List<String> literals = paths.get(0).literals();
        Set<String> variables = new HashSet<>();
        StringBuilder pattern = new StringBuilder();
        boolean dated = false;
        int slot = 0;
        while (slot < literals.size() - 1) {
            String before = literals.get(slot);
            pattern.append(PathPattern.literal(before));
            Matcher hiveKey = HIVE_KEY.matcher(before);
            boolean isHive = hiveKey.find();
            Optional<PathDate> date = isHive ? Optional.empty() : PathDate.at(paths, slot);
            if (isHive) {
                pattern.append("{")
                        .append(variable(hiveKey.group(1), variables))
                        .append("}");
            } else if (date.isPresent()) {
                pattern.append(
                        dated ? "{*}" : date.get().tokens(variable(date.get().name(), variables)));
                dated = true;
            } else {
                pattern.append(number(slot, keepConstants, variables));
            }
            slot += date.map(PathDate::slots).orElse(1);
        }
        return pattern.append(PathPattern.literal(literals.get(slot))).toString();
    }

    /** A number that only counts the files of a day or of an export is no column. */
    private String number(int slot, boolean keepConstants, Set<String> variables) {
        List<String> literals = paths.get(0).literals();
        Set<String> values = paths.stream().map(path -> path.slots().get(slot)).collect(toSet());
        boolean isFolder = literals.get(slot + 1).startsWith("/");
        if (values.size() == 1 && (keepConstants || !isFolder)) {
            return keepConstants ? values.iterator().next() : "{*}";
        }
        if (values.stream().allMatch(value -> value.matches(PathDate.YEAR))) {
            return "{" + variable("file_year", variables) + "}";
        }
        Matcher label = LABEL.matcher(literals.get(slot));
        if (!label.find()) {
            return isFolder ? "{" + variable("path_number", variables) + "}" : "{*}";
        }
        return COUNTERS.contains(label.group(1).toLowerCase(Locale.ROOT))
                        || label.group(1).equals("T")
                ? "{*}"
                : "{" + variable(label.group(1) + "_number", variables) + "}";
    }

    private static String variable(String wanted, Set<String> taken) {
        String letters = wanted.replaceAll("\\p{M}", "");
        String name = ColumnNames.propose(letters.matches("\\P{L}*\\p{N}.*") ? "path_" + letters : letters, taken);
        taken.add(name);
        return name;
    }
}
