package dev.highwater.load;

import dev.highwater.model.BadRow;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import java.math.BigDecimal;
import java.util.OptionalLong;

/** Holds a file's bad rows against {@code maxBadPercent}. */
record BadRowLimit(String path, double allowedPercent) {

    /** Fewer are soon read, and their exact share is worth having. */
    static final int MIN_TO_GIVE_UP = 10_000;

    /** A share of a file's bytes is no sure share of its rows, as these differ in length. */
    private static final int MARGIN_FOR_BYTES = 2;

    /** The records are all of the file's, with those that a table format has deleted. */
    void checkWhole(Tally tally, long records, BadRow first) {
        if (isOver(tally.badRows(), records)) {
            throw refusal(first, "%d of the file's %d rows are bad".formatted(tally.badRows(), records));
        }
    }

    /** Gives up on a file that has had no good row, once the rest cannot make up for that. */
    void checkStart(Tally soFar, BadRow first, OptionalLong records, long bytesRead, long bytes) {
        boolean hopeless = records.isPresent()
                ? isOver(soFar.badRows(), records.getAsLong())
                : isOver(bytesRead, MARGIN_FOR_BYTES * bytes);
        if (hopeless && soFar.rows() == 0 && soFar.badRows() >= MIN_TO_GIVE_UP) {
            throw refusal(first, "All %d rows that were read of the file are bad".formatted(soFar.badRows()));
        }
    }

    private boolean isOver(long part, long whole) {
        return part * 100.0 > allowedPercent * whole;
    }

    private HighwaterException refusal(BadRow first, String finding) {
        String cause = "%s. %s, which is over maxBadPercent (%s)"
                .formatted(
                        first.reason(),
                        finding,
                        BigDecimal.valueOf(allowedPercent).stripTrailingZeros().toPlainString());
        return ErrorCode.BAD_ROW.atLine(path, first.line(), first.column(), cause);
    }
}
