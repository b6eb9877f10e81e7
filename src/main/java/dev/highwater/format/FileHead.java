package dev.highwater.format;

import dev.highwater.model.BadRow;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;

/** Reads the start of a file as a refresh would. */
public final class FileHead {

    /** Blocks of empty lines give no record, so counting records alone would not end the reading. */
    private static final int MAX_PARTS = 256;

    /** A sink that needs only so much. */
    public interface Sink extends RowSink {
        boolean isFull();
    }

    private FileHead() {}

    /** Answers whether the file was read to its end. */
    public static boolean read(OpenFile file, Sink sink) {
        RowSink untilFull = new RowSink() {
            @Override
            public void row(Row row, long line) {
                requireRoom(sink);
                sink.row(row, line);
            }

            @Override
            public void badRow(BadRow badRow, Operation operation) {
                requireRoom(sink);
                sink.badRow(badRow, operation);
            }

            @Override
            public void failedCheck(Row row, int check) {
                requireRoom(sink);
                sink.failedCheck(row, check);
            }
        };
        try {
            for (int parts = 0; parts < MAX_PARTS; parts++) {
                OpenFile.Part part = file.nextPart();
                if (part == null) {
                    return true;
                }
                part.read(untilFull);
            }
            return false;
        } catch (Full full) {
            return false;
        }
    }

    private static void requireRoom(Sink sink) {
        if (sink.isFull()) {
            throw new Full();
        }
    }

    private static final class Full extends RuntimeException {
        Full() {
            super(null, null, false, false);
        }
    }
}
