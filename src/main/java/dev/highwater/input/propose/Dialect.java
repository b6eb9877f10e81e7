package dev.highwater.input.propose;

import static java.util.stream.Collectors.toSet;

import dev.highwater.definition.CsvDefinition;
import dev.highwater.format.FileOutline;
import dev.highwater.format.csv.CsvOutline;
import dev.highwater.format.csv.TextEncoding;
import dev.highwater.format.infer.TypeInference;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one set of CSV settings for files that each have their own style. Files of other formats have no say. */
record Dialect(List<CsvOutline> styles) {

    static Dialect of(List<FileOutline> outlines) {
        return new Dialect(outlines.stream()
                .filter(CsvOutline.class::isInstance)
                .map(CsvOutline.class::cast)
                .toList());
    }

    /** A file of one column shows no delimiter. If its values hold commas, it has quoted them for being one. */
    boolean hasCommas() {
        return styles.stream().anyMatch(style -> Objects.equals(style.delimiter(), ','))
                || styles.stream().allMatch(style -> style.delimiter() == null);
    }

    /**
     * Null if no file is CSV. Where the files differ in their delimiter, it is left to be detected.
     *
     * @param named whether any file of the table, in any format, names its columns
     */
    @Nullable
    CsvDefinition definition(TypeInference inference, boolean named, Notes notes) {
        if (styles.isEmpty()) {
            return null;
        }
        noteHeader(named, notes);
        if (!inference.nullValues().isEmpty()) {
            notes.add("%s is read as null, in every column".formatted(String.join(" or ", inference.nullValues())));
        }
        if (Objects.equals(inference.decimalSeparator(), ',')) {
            notes.add("Commas in numbers are read as decimal separators. If a column holds lists, make it a string");
        }
        Quoting quoting = Quoting.of(styles, notes);
        return new CsvDefinition(
                agreed(CsvOutline::delimiter),
                hasHeader(),
                quoting.quote(),
                quoting.escape(),
                quoting.backslashEscapes(),
                encoding(notes),
                skipRows(notes),
                inference.nullValues().isEmpty() ? null : inference.nullValues(),
                Objects.toString(inference.decimalSeparator(), null));
    }

    private boolean hasHeader() {
        return styles.stream().anyMatch(CsvOutline::isNamed);
    }

    private void noteHeader(boolean named, Notes notes) {
        if (!named) {
            notes.add("The first line looks like a row, so columns go by position; give them names as you like."
                    + " If it is a header, set csv.header to true and use its names");
        } else if (hasHeader() && styles.stream().noneMatch(CsvOutline::isSurelyNamed)) {
            notes.add("The first line is taken for a header, though little sets it apart from the rows."
                    + " If it is a row, set csv.header to false");
        }
    }

    private @Nullable String agreed(Function<CsvOutline, @Nullable Character> setting) {
        List<Character> shown = styles.stream()
                .flatMap(style -> Stream.ofNullable(setting.apply(style)))
                .distinct()
                .toList();
        return shown.size() == 1 ? shown.get(0).toString() : null;
    }

    /** A setting that suits only some files would garble the others, where the default fails on them by name. */
    private @Nullable String encoding(Notes notes) {
        Set<TextEncoding> shown = styles.stream().map(CsvOutline::encoding).collect(toSet());
        for (TextEncoding needed : List.of(TextEncoding.WESTERN, TextEncoding.UTF_16LE, TextEncoding.UTF_16BE)) {
            if (shown.contains(needed) && shown.stream().allMatch(needed::goesWith)) {
                notes.add("The text is not UTF-8, and looks like %s. Check its accents and signs in a preview"
                        .formatted(needed.charset()));
                return needed.charset().name();
            }
        }
        return null;
    }

    /** Readers find a header below any titles, so that files may differ in them. */
    private @Nullable Integer skipRows(Notes notes) {
        int aboveHeader = styles.stream()
                .filter(CsvOutline::isNamed)
                .mapToInt(CsvOutline::titleLines)
                .max()
                .orElse(0);
        int aboveRows = styles.stream()
                .filter(style -> !style.isNamed())
                .mapToInt(CsvOutline::titleLines)
                .min()
                .orElse(0);
        if (aboveHeader > 0 || aboveRows > 0) {
            notes.add("What stands above line %d is taken for a title, and passed over"
                    .formatted(1 + Math.max(aboveHeader, aboveRows)));
        }
        return aboveRows == 0 ? null : aboveRows;
    }
}
