package dev.highwater.input.fileset;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.format.infer.TypeGuess;
import dev.highwater.format.infer.TypeInference;
import dev.highwater.format.infer.ValueProfile;
import dev.highwater.input.propose.FileEnding;
import dev.highwater.input.propose.Notes;
import dev.highwater.model.ColumnNames;
import dev.highwater.model.ColumnType;
import dev.highwater.model.PathPattern;
import dev.highwater.model.PathValue;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A proposed pattern, whose variables are named as the columns that they fill. */
record FilePattern(PathPattern pattern) {

    /** Digits that no letter follows in a file's name, or that end the name of a folder. */
    private static final Pattern COUNTER = Pattern.compile("\\d++(?=/|(?!\\p{L})[^/]*$)");

    private static final Set<ColumnType> TYPES_OF_VALUES =
            Set.of(ColumnType.INTEGER, ColumnType.DATE, ColumnType.DATETIME, ColumnType.BOOLEAN, ColumnType.GUID);

    /** Empty if it has more pieces than a pattern may. */
    static Optional<FilePattern> of(String text) {
        try {
            return Optional.of(new FilePattern(new PathPattern(text.replaceAll("(\\{\\*})+", "{*}"))));
        } catch (IllegalArgumentException tooLong) {
            return Optional.empty();
        }
    }

    static Optional<FilePattern> exactly(String path, Notes notes) {
        if (!PathPattern.literal(path).equals(path)) {
            notes.add(
                    path + " has signs that a pattern cannot spell. Check that {*} in their place picks no other file");
        }
        return of(PathPattern.literal(path));
    }

    String text() {
        return pattern.toString();
    }

    boolean picksOnly(List<String> paths, List<String> neighbours) {
        Set<String> own = new HashSet<>(paths);
        try {
            return paths.stream().allMatch(path -> pattern.match(path).isPresent())
                    && neighbours.stream()
                            .allMatch(path ->
                                    own.contains(path) || pattern.match(path).isEmpty());
        } catch (DateTimeException noDate) {
            return false;
        }
    }

    /** A number that it spells out in a file's name or in that of its folder, where a writer may count on. */
    Optional<String> pinnedNumber() {
        String end = text().replaceAll(".*/(?=[^/]*/)", "").replaceAll("\\{[^}]*}", "*");
        return COUNTER.matcher(FileEnding.strip(end))
                .results()
                .map(MatchResult::group)
                .reduce((first, last) -> last);
    }

    static boolean hasCounter(String stem) {
        return COUNTER.matcher(stem).find();
    }

    List<PathValue> valuesOf(String path) {
        return pattern.match(path).orElseThrow();
    }

    /** What it spells out below a folder, which makes a name for its table. */
    Optional<String> wordsBelow(String root) {
        String words = text().substring(
                        Math.min(text().length(), PathPattern.literal(root).length()))
                .replaceAll(
                        "(?i)(\\.(snappy|zstd|gzip))?\\.(\\w+|\\{\\*})(\\.(gz|gzip|zst|zstd|bz2|zip)|\\{\\*})?$", "")
                .replaceAll("[^/=]+=\\{[^}]*}|(?<![^/])part(?=[-._]\\{)|T?\\{[^}]*}", " ");
        return Optional.of(words).filter(any -> any.codePoints().anyMatch(Character::isLetterOrDigit));
    }

    /** A column for each variable, except for a Hive folder that repeats a column of the files. */
    List<ColumnDefinition> columns(List<String> paths, List<String> inFiles) {
        List<PathValue> values =
                paths.stream().flatMap(path -> valuesOf(path).stream()).toList();
        Set<String> taken = new HashSet<>(inFiles);
        List<ColumnDefinition> columns = new ArrayList<>();
        for (String variable : pattern.variables()) {
            if (!inFiles.contains(variable) || !text().contains("={" + variable + "}")) {
                String name = ColumnNames.propose(variable, taken);
                TypeGuess guess = typeOf(variable, values);
                taken.add(name);
                columns.add(new ColumnDefinition(
                        name,
                        guess.type(),
                        null,
                        null,
                        null,
                        variable,
                        guess.datePattern(),
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null));
            }
        }
        return columns;
    }

    private TypeGuess typeOf(String variable, List<PathValue> values) {
        if (pattern.isDate(variable)) {
            return TypeGuess.sure(text().contains("{" + variable + ":HH}") ? ColumnType.DATETIME : ColumnType.DATE);
        }
        TypeGuess guess = TypeInference.WITHOUT_SETTINGS.guess(ValueProfile.of(values.stream()
                .filter(value -> value.variable().equals(variable))
                .flatMap(value -> Stream.ofNullable(value.text()))
                .toList()));
        return TYPES_OF_VALUES.contains(guess.type()) ? guess : TypeGuess.sure(ColumnType.STRING);
    }
}
