package dev.highwater.format.parquet;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.LogicalField;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowSelection;
import dev.highwater.format.avro.AvroSourceSchema;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.PathValue;
import java.util.List;

/**
 * What a table format says about one of its Parquet files. The file then has these columns, whichever it stores.
 *
 * @param partitionValues by the names of the columns that have one value for the whole file
 */
public record ParquetView(List<LogicalField> columns, List<PathValue> partitionValues, RowSelection rows) {

    /** Opens the file as this view shows it. The caller closes it. */
    public OpenFile open(ReadRequest request) {
        return ParquetFile.open(request, this);
    }

    ParquetOffer.Root offers(ParquetBytes file, List<ParquetColumn> stored, Limits limits) {
        if (columns.size() > limits.maxColumns()) {
            throw file.failure(ErrorCode.LIMIT_EXCEEDED, ColumnMatching.tooManyColumns(limits), null);
        }
        if (!LogicalField.canBeFoundIn(columns, stored, ParquetColumn::id)) {
            throw file.failure(ErrorCode.BAD_FILE, LogicalField.LACKS_IDS, null);
        }
        return new ParquetOffer.Root(columns.stream()
                .map(column -> new ParquetOffer.Named(column.name(), offer(column, stored)))
                .toList());
    }

    private ParquetOffer offer(LogicalField column, List<ParquetColumn> stored) {
        for (PathValue value : partitionValues) {
            if (value.variable().equals(column.name())) {
                return new ParquetOffer.Constant(column.type(), value.text());
            }
        }
        return column.findIn(stored, ParquetColumn::name, ParquetColumn::id)
                .<ParquetOffer>map(found -> new ParquetOffer.Stored(
                        column.type(), found, ParquetLayout.of(found).shownAs(column), column, AvroSourceSchema.NONE))
                .orElseGet(() -> column.whenAbsent() == null
                        ? new ParquetOffer.Constant(column.type(), null)
                        : new ParquetOffer.Fixed(column.type(), column.whenAbsent()));
    }
}
