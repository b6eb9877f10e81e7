package dev.highwater.format.parquet;

import dev.highwater.format.ReadRequest;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;

/**
 * A column of the file, bound to the declared column that it fills.
 *
 * @param slot the declared column's index
 * @param name under which the file offers it
 */
record ParquetField(ReadRequest request, int slot, String name, ParquetColumn source, ParquetLayout layout) {

    /** Fails the file unless the column can be read, and as the declared type. */
    static ParquetField bind(ReadRequest request, int slot, ParquetOffer.Stored offer) {
        ParquetColumn source = offer.column();
        ParquetLayout layout = ParquetLayout.of(
                source,
                type -> refusal(
                        request,
                        slot,
                        "the file's column holds %s, which is not supported; leave it undeclared, or write it as another type"
                                .formatted(type)));
        ParquetField field = new ParquetField(
                request,
                slot,
                offer.name(),
                source,
                new ParquetLayout(offer.projection().apply(layout.shape()), layout.leaves()));
        field.newConversion();
        return field;
    }

    Column declared() {
        return request.columns().get(slot);
    }

    ParquetConversion newConversion() {
        ParquetConversion conversion = new ParquetConversions(request, source, slot).choose();
        if (conversion != null) {
            return conversion;
        }
        ColumnType natural = source.kind().naturalType();
        boolean mayBeDigitsOfDate =
                natural == ColumnType.INTEGER && declared().type().isTemporal();
        throw refusal(
                request,
                slot,
                "the file's column has the Parquet type %s, which cannot be read as %s; declare it as %s%s"
                        .formatted(
                                source.kind().describe(),
                                declared().type().wireName(),
                                natural.wireName(),
                                mayBeDigitsOfDate ? ", or give it a datePattern such as yyyyMMdd" : ""));
    }

    private static HighwaterException refusal(ReadRequest request, int slot, String reason) {
        String column = request.columns().get(slot).name();
        return request.failure(ErrorCode.BAD_FILE, null, column, reason);
    }
}
