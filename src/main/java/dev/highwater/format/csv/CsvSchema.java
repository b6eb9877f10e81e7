package dev.highwater.format.csv;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.text.BlockPart;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import java.util.List;

/**
 * The fields of a change log's CSV files, where another file names them and they have no header. Fields are only ever appended,
 * so a record that is older than the last ones ends before them. Dates are written month first.
 *
 * @param fewestFields as many as it takes to tell what a record does, and to which key
 * @param origin how messages name the file that describes them
 */
public record CsvSchema(List<Field> fields, int fewestFields, String origin) {

    public record Field(String name, ColumnType type) {}

    public OpenFile open(ReadRequest request) {
        return CsvFile.open(request, BlockPart.USUAL_BYTES, this);
    }

    CsvLayout layout(ReadRequest request, CsvSyntax syntax) {
        List<String> names = fields.stream().map(Field::name).toList();
        return new CsvLayout(syntax, ColumnMatching.of(request, names), fewestFields);
    }

    /** A record whose fields cannot be told apart may be a delete, so it fails the file and is no bad row. */
    void requireFit(ReadRequest request, CsvRecords records) {
        CsvTokenizer record = records.record();
        String fault;
        if (record.fieldWithTail() != CsvTokenizer.NONE) {
            fault = "field %d has text after its closing quote".formatted(record.fieldWithTail() + 1);
        } else if (record.count() > fields.size()) {
            fault = "the record has %d fields where %s names %d".formatted(record.count(), origin, fields.size());
        } else if (record.count() < fewestFields && !record.isSpace()) {
            fault = "the record has %d fields, and so ends before %s, which is field %d in %s"
                    .formatted(record.count(), fields.get(fewestFields - 1).name(), fewestFields, origin);
        } else {
            return;
        }
        throw request.failure(
                ErrorCode.BAD_FILE,
                records.line(),
                null,
                fault
                        + ". It cannot be told whether it is a delete. Have the table exported again, or mend or skip the file");
    }
}
