package dev.highwater.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowFinisher;
import dev.highwater.format.value.Utf8;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Walks through the records of a block, knows their lines, and fails the file at one that makes it unreadable. */
final class CsvRecords {

    private final ReadRequest request;
    private final Limits limits;
    private final CsvBlock block;
    private final CsvTokenizer record;
    private final int firstInvalid;
    private final int surelyWithinLimits;
    private long line;
    private long nextLine;

    CsvRecords(ReadRequest request, CsvSyntax syntax, CsvBlock block) {
        this.request = request;
        this.block = block;
        limits = request.limits();
        record = block.tokenize(syntax, limits, block.from());
        firstInvalid = Utf8.indexOfInvalid(block.text(), block.from(), block.to());
        surelyWithinLimits = Math.min(limits.maxFieldBytes(), limits.maxRecordBytes());
        nextLine = block.firstLine();
    }

    /** Moves to the next record that has more than delimiters. */
    boolean next() {
        while (record.next()) {
            line = nextLine;
            nextLine += record.lines();
            if (record.recordEnd() - record.recordStart() > surelyWithinLimits
                    || record.filledCount() > limits.maxColumns()
                    || record.unclosedQuote() != CsvTokenizer.NONE
                    || firstInvalid < record.recordEnd()) {
                check();
            }
            if (!record.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    CsvTokenizer record() {
        return record;
    }

    long line() {
        return line;
    }

    private void check() {
        int quote = record.unclosedQuote();
        if (quote != CsvTokenizer.NONE) {
            throw block.isCutShort() && record.recordEnd() == block.to()
                    ? failure(
                            ErrorCode.LIMIT_EXCEEDED,
                            quote,
                            "a quote opens here and is still open where reading has to stop: "
                                    + exceededLimit().orElseThrow())
                    : failure(
                            ErrorCode.BAD_FILE,
                            quote,
                            "a quote opens here and is never closed; mend the file, or set csv.quote or csv.escape"
                                    + " to what it uses. If it quotes nothing, set csv.quote to \"\"");
        }
        Optional<String> exceeded = exceededLimit();
        if (exceeded.isPresent()) {
            throw failure(ErrorCode.LIMIT_EXCEEDED, record.recordStart(), exceeded.get());
        }
        if (firstInvalid < record.recordEnd()) {
            throw failure(ErrorCode.BAD_FILE, firstInvalid, undecodable());
        }
    }

    private Optional<String> exceededLimit() {
        if (record.filledCount() > limits.maxColumns()) {
            return Optional.of(ColumnMatching.tooManyColumns(limits));
        }
        List<String> exceeded = new ArrayList<>();
        if (IntStream.range(0, record.filledCount())
                .anyMatch(field -> record.end(field) - record.start(field) > limits.maxFieldBytes())) {
            exceeded.add(RowFinisher.fieldTooLong(limits));
        }
        if (record.recordEnd() - record.recordStart() > limits.maxRecordBytes()) {
            exceeded.add(RowFinisher.recordTooLong(limits));
        }
        return exceeded.stream().reduce((field, whole) -> field + "; " + whole);
    }

    private String undecodable() {
        return block.encoding().equals(UTF_8)
                ? ("byte 0x%02X is not valid UTF-8; set csv.encoding to the file's encoding, such as windows-1252 for"
                                + " Western European text")
                        .formatted(block.text()[firstInvalid])
                : "it has bytes that are not valid %s; set csv.encoding to the file's encoding, such as UTF-8"
                        .formatted(block.encoding());
    }

    private HighwaterException failure(ErrorCode code, int position, String cause) {
        return request.failure(code, block.lineAt(position), null, cause);
    }
}
