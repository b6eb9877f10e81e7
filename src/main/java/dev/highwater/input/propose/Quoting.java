package dev.highwater.input.propose;

import dev.highwater.format.csv.CsvOutline;
import dev.highwater.format.csv.CsvStyle;
import dev.highwater.format.csv.CsvStyle.Quotes;
import dev.highwater.format.csv.CsvStyle.TextForm;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The settings for quotes and escapes that suit all the CSV files of a table; null where the default does. */
record Quoting(
        @Nullable String quote,
        @Nullable String escape,
        @Nullable Boolean backslashEscapes) {

    static Quoting of(List<CsvOutline> files, Notes notes) {
        Optional<CsvOutline> textForm = first(files, style -> style.textForm() == TextForm.SHOWN);
        if (textForm.isPresent()) {
            notes.add(
                    "Its backslashes are read as the escapes of PostgreSQL and MySQL, with \\N for null. If they are text, remove csv.backslashEscapes");
            first(files, style -> style.textForm() == TextForm.RULED_OUT)
                    .ifPresent(other -> notes.decide(
                            "%s has backslashes that are escapes, and %s has some that are not. Choose whether csv.backslashEscapes applies"
                                    .formatted(
                                            textForm.get().file().path(),
                                            other.file().path())));
            boolean encloses = first(
                            files, style -> style.textForm() == TextForm.SHOWN && style.quotes() == Quotes.DOUBLE)
                    .isPresent();
            return new Quoting(encloses ? "\"" : "", null, true);
        }
        boolean escapesQuotes = first(files, CsvStyle::escapesQuotes).isPresent();
        if (!escapesQuotes
                && first(files, style -> style.textForm() == TextForm.RULED_OUT).isEmpty()
                && first(files, style -> style.quotes() == Quotes.DOUBLE).isEmpty()
                && first(files, style -> style.textForm() == TextForm.POSSIBLE).isPresent()) {
            notes.add(
                    "Its backslashes are kept as text. If \\n stands for a line end, as in the exports of PostgreSQL and MySQL, set csv.backslashEscapes");
        }
        return new Quoting(quote(files, notes), escapesQuotes ? "\\" : null, null);
    }

    private static @Nullable String quote(List<CsvOutline> files, Notes notes) {
        Optional<CsvOutline> stray = first(files, style -> style.quotes() == Quotes.STRAY);
        Optional<CsvOutline> quoting = first(files, style -> style.quotes() == Quotes.DOUBLE);
        if (stray.isEmpty()) {
            return files.stream().allMatch(file -> file.style().quotes() == Quotes.APOSTROPHE) ? "'" : null;
        }
        if (quoting.isPresent()) {
            notes.decide(
                    "%s seems to quote nothing, but %s has fields in quotes. If those quotes are not text, remove csv.quote"
                            .formatted(
                                    stray.get().file().path(),
                                    quoting.get().file().path()));
        } else {
            notes.add(
                    "It seems to quote nothing, so csv.quote is empty and quotes are kept as text. Check them in a preview");
        }
        return "";
    }

    private static Optional<CsvOutline> first(List<CsvOutline> files, Predicate<CsvStyle> test) {
        return files.stream().filter(file -> test.test(file.style())).findFirst();
    }
}
