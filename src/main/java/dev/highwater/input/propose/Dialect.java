package dev.highwater.input.propose;

import static java.util.stream.Collectors.toSet;

import dev.highwater.definition.CsvDefinition;
import dev.highwater.format.FileOutline;
import dev.highwater.format.csv.CsvOutline;
import dev.highwater.format.csv.CsvOutline.Header;
import dev.highwater.format.csv.TextEncoding;
import dev.highwater.format.infer.TypeInference;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one set of CSV settings for files that each have their own style. Files of other formats have no say. */
public record Dialect(List<CsvOutline> styles) {

    public static Dialect of(List<FileOutline> outlines) {
        return new Dialect(outlines.stream()
                .filter(CsvOutline.class::isInstance)
                .map(CsvOutline.class::cast)
                .toList());
    }

    boolean hasCommas() {
        return styles.stream().anyMatch(style -> Objects.equals(style.delimiter(), ','));
    }

    /** The files have none only if some show that, and none shows the opposite. */
    public boolean hasHeader() {
        return shows(Header.PRESENT) || !shows(Header.ABSENT);
    }

    /** Null if no file is CSV. Where the files differ in their delimiter, it is left to be detected. */
    @Nullable
    CsvDefinition definition(TypeInference inference, Notes notes) {
        if (styles.isEmpty()) {
            return null;
        }
        noteHeader(notes);
        if (!inference.nullValues().isEmpty()) {
            notes.add("%s stands among typed values, and is read as null in every column"
                    .formatted(String.join(" or ", inference.nullValues())));
        }
        return new CsvDefinition(
                agreed(CsvOutline::delimiter),
                hasHeader(),
                styles.stream().allMatch(style -> style.quote() == '\'') ? "'" : null,
                agreed(CsvOutline::escape),
                null,
                encoding(notes),
                skipRows(notes),
                inference.nullValues().isEmpty() ? null : inference.nullValues(),
                Objects.toString(inference.decimalSeparator(), null));
    }

    private boolean shows(Header header) {
        return styles.stream().anyMatch(style -> style.header() == header);
    }

    private void noteHeader(Notes notes) {
        if (!hasHeader()) {
            notes.add("The first line looks like a row, so columns go by position; give them names as you like."
                    + " If it is a header, set csv.header to true and use its names");
        } else if (!shows(Header.PRESENT)) {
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
        int most = styles.stream().mapToInt(CsvOutline::titleLines).max().orElse(0);
        int fewest = styles.stream().mapToInt(CsvOutline::titleLines).min().orElse(0);
        if (most > 0 && (hasHeader() || fewest > 0)) {
            notes.add("What stands above line %d is taken for a title, and passed over"
                    .formatted(1 + (hasHeader() ? most : fewest)));
        }
        return hasHeader() || fewest == 0 ? null : fewest;
    }
}
