package dev.highwater.format.csv;

import dev.highwater.format.csv.CsvStyle.Quotes;
import dev.highwater.format.csv.CsvStyle.TextForm;
import dev.highwater.format.value.Bytes;
import dev.highwater.model.Limits;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** Works out the {@link CsvStyle} of a file from its first block, once its delimiter is known. */
record CsvStyleFinder(CsvBlock head, byte delimiter, Limits limits) {

    private static final String CONTROL_LETTERS = "bfnrtv";

    /** What MySQL writes after a backslash, besides a delimiter and its quote. */
    private static final String ESCAPED = "0\r\n";

    /** The backslashes of a file, by what follows them. */
    private enum Backslash {
        NULL,
        /** Within a value, where no network path has two. */
        DOUBLED,
        /** Only PostgreSQL writes one such as {@code \t}, and it never quotes. */
        LETTER,
        /** Only a writer that quotes has a reason to escape a quote. */
        QUOTE,
        ESCAPE,
        OTHER
    }

    CsvStyle find() {
        Set<Backslash> backslashes = backslashes();
        CsvCensus census = census(new CsvStyle(Quotes.DOUBLE, false, TextForm.UNSEEN));
        Optional<CsvStyle> textForm = asTextForm(backslashes, census);
        if (textForm.isPresent()) {
            return textForm.get();
        }
        TextForm form = backslashes.contains(Backslash.OTHER)
                ? TextForm.RULED_OUT
                : Set.of(Backslash.NULL).containsAll(backslashes) ? TextForm.UNSEEN : TextForm.POSSIBLE;
        CsvStyle usual = new CsvStyle(Quotes.DOUBLE, false, form);
        CsvStyle apostrophes = new CsvStyle(Quotes.APOSTROPHE, false, form);
        CsvStyle escaping = new CsvStyle(Quotes.DOUBLE, true, form);
        CsvGrid grid = grid(usual);
        CsvGrid withApostrophes = grid(apostrophes);
        if (withApostrophes.isQuotedCleanly()
                && grid.quotedCount() == 0
                && withApostrophes.agreement() >= grid.agreement()) {
            return apostrophes;
        }
        CsvCensus escaped = census(escaping);
        if ((escaped.faulty() < census.faulty() || (escaped.isRegular() && !census.isRegular()))
                && grid(escaping).agreement() >= grid.agreement()) {
            return escaping;
        }
        CsvStyle stray = new CsvStyle(Quotes.STRAY, false, form);
        if (hasStrayQuotes(census, stray)) {
            return stray;
        }
        return census.quoted() + census.spanning() > 0 ? usual : new CsvStyle(Quotes.UNSEEN, false, form);
    }

    /** Many writers of CSV have {@code \N} for null and escape nothing, so between commas it takes more than that. */
    private Optional<CsvStyle> asTextForm(Set<Backslash> backslashes, CsvCensus census) {
        boolean hasNull = backslashes.contains(Backslash.NULL);
        boolean hasQuotes = census.faulty() == 0 && census.quoted() + census.spanning() > 0;
        boolean isShown = (hasNull && backslashes.size() > 1)
                || (delimiter == '\t' && !hasQuotes && (hasNull || backslashes.contains(Backslash.DOUBLED)));
        boolean isPlainCsv = hasQuotes
                && delimiter != '\t'
                && census.isRegular()
                && !backslashes.contains(Backslash.QUOTE)
                && (census.escaping() > 0 || backslashes.contains(Backslash.LETTER));
        if (!isShown || isPlainCsv || backslashes.contains(Backslash.OTHER)) {
            return Optional.empty();
        }
        CsvStyle enclosed = new CsvStyle(Quotes.DOUBLE, false, TextForm.SHOWN);
        CsvStyle bare = new CsvStyle(Quotes.UNSEEN, false, TextForm.SHOWN);
        CsvCensus asEnclosed = census(enclosed);
        int quoted = asEnclosed.quoted() + asEnclosed.spanning();
        if (asEnclosed.faulty() == 0 && quoted > (delimiter == '\t' ? asEnclosed.records() / 2 : 0)) {
            return Optional.of(enclosed);
        }
        return census(bare).isRegular() && !backslashes.contains(Backslash.QUOTE)
                ? Optional.of(bare)
                : Optional.empty();
    }

    /**
     * Each line has to be a whole row without quotes. Between commas, quotes are the rule, and a single one that is
     * never closed is more likely the end of a file that was cut off.
     */
    private boolean hasStrayQuotes(CsvCensus census, CsvStyle stray) {
        if (Bytes.indexOf(head.text(), head.from(), head.to(), (byte) '"') == head.to()
                || !census(stray).isRegular()) {
            return false;
        }
        boolean seldomQuotes = delimiter == '\t' || delimiter == '|';
        if (census.faulty() > 0) {
            return seldomQuotes
                    ? 2 * census.quoted() < census.records()
                    : census.quoted() == 0 && (census.withTail() > 0 || hasSeveralQuotes());
        }
        if (census.spanning() > 0) {
            CsvGrid grid = grid(stray);
            return (census.quoted() == 0 || (grid.usualCount() > 2 && 2 * census.quoted() < census.records()))
                    && grid.keepsItsTypes()
                    && (seldomQuotes || grid.usualCount() > 2 || grid.typedShare() > 0);
        }
        return seldomQuotes && census.quoted() == 0;
    }

    private boolean hasSeveralQuotes() {
        int first = Bytes.indexOf(head.text(), head.from(), head.to(), (byte) '"');
        return Bytes.indexOf(head.text(), first + 1, head.to(), (byte) '"') < head.to();
    }

    private Set<Backslash> backslashes() {
        Set<Backslash> seen = EnumSet.noneOf(Backslash.class);
        byte[] text = head.text();
        for (int at = Bytes.indexOf(text, head.from(), head.to(), (byte) '\\');
                at + 1 < head.to();
                at = Bytes.indexOf(text, at + 2, head.to(), (byte) '\\')) {
            byte next = text[at + 1];
            boolean startsField = isBorder(at - 1);
            if (startsField && isBorder(at + 2) && (next == 'N' || next == '.')) {
                seen.add(next == 'N' ? Backslash.NULL : Backslash.ESCAPE);
            } else if (next == '\\') {
                seen.add(startsField ? Backslash.ESCAPE : Backslash.DOUBLED);
            } else if (next == '"' || CONTROL_LETTERS.indexOf(next) >= 0) {
                seen.add(next == '"' ? Backslash.QUOTE : Backslash.LETTER);
            } else {
                seen.add(next == delimiter || ESCAPED.indexOf(next) >= 0 ? Backslash.ESCAPE : Backslash.OTHER);
            }
        }
        return seen;
    }

    private boolean isBorder(int at) {
        return at < head.from() || at >= head.to() || head.text()[at] == delimiter || Bytes.isLineEnd(head.text()[at]);
    }

    private CsvGrid grid(CsvStyle style) {
        return CsvGrid.of(head, style.syntax(delimiter), limits);
    }

    private CsvCensus census(CsvStyle style) {
        return CsvCensus.of(head, style.syntax(delimiter), limits);
    }
}
