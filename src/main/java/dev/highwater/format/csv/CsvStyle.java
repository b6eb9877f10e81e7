package dev.highwater.format.csv;

import org.jspecify.annotations.Nullable;

/**
 * What one file shows of its quotes and escapes.
 *
 * @param escapesQuotes whether it writes a quote within quotes after a backslash
 */
public record CsvStyle(Quotes quotes, boolean escapesQuotes, TextForm textForm) {

    public enum Quotes {
        /** It would be read the same with quotes and without. */
        UNSEEN,
        DOUBLE,
        APOSTROPHE,
        /** It quotes nothing, and has quotes in its values. */
        STRAY
    }

    /** Whether its backslashes are those of the text form of PostgreSQL and MySQL. */
    public enum TextForm {
        UNSEEN,
        /** They could be, but so could those of {@code C:\temp}. */
        POSSIBLE,
        SHOWN,
        RULED_OUT
    }

    @Nullable
    Character quote() {
        if (quotes == Quotes.STRAY || (quotes == Quotes.UNSEEN && isTextForm())) {
            return null;
        }
        return quotes == Quotes.APOSTROPHE ? '\'' : '"';
    }

    @Nullable
    Character escape() {
        return escapesQuotes || isTextForm() ? (Character) '\\' : null;
    }

    boolean isTextForm() {
        return textForm == TextForm.SHOWN;
    }

    CsvSyntax syntax(byte delimiter) {
        Character mark = quote();
        byte quote = mark == null ? CsvSyntax.NO_QUOTE : (byte) mark.charValue();
        return new CsvSyntax(delimiter, quote, escape() == null ? quote : (byte) '\\', isTextForm());
    }
}
