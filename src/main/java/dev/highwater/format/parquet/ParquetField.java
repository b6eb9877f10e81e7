package dev.highwater.format.parquet;

import dev.highwater.format.ReadRequest;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;

/**
 * A column of the file, bound to the declared column that it fills. Nulls fit any type, so a type that does not fit fails
 * the file only with its first value.
 *
 * @param slot the declared column's index
 */
record ParquetField(ReadRequest request, int slot, ParquetOffer.Stored offer, ParquetLayout layout) {

    static ParquetField bind(ReadRequest request, int slot, ParquetOffer.Stored offer) {
        ParquetLayout layout = ParquetLayout.of(offer.column());
        ParquetField field =
                new ParquetField(request, slot, offer, offer.shown() == null ? layout : layout.shownAs(offer.shown()));
        if (ParquetLayout.EMPTY_STRUCT.equals(layout.unreadable())) {
            throw field.unsupported(ParquetLayout.EMPTY_STRUCT);
        }
        return field;
    }

    /** Under which the file offers it. */
    String name() {
        return offer.name();
    }

    ParquetColumn source() {
        return offer.column();
    }

    /** Whether its values are those of one leaf, as they are. */
    boolean isFlat() {
        return layout.shape() instanceof ParquetShape.Scalar;
    }

    ParquetKind kind() {
        return isFlat() ? layout.leaves().get(0).kind() : ParquetKind.NESTED;
    }

    Column declared() {
        return request.columns().get(slot);
    }

    ParquetConversion newConversion() {
        ParquetConversion conversion = new ParquetConversions(this).choose();
        if (conversion == null) {
            return (value, target) -> {
                throw misfit();
            };
        }
        // In a table format one schema gives the key its type in every file.
        boolean mustMatchOtherFiles = offer.shown() == null
                && request.table().primaryKey().contains(declared().name());
        return mustMatchOtherFiles ? ParquetKeys.checked(kind(), declared().type(), conversion) : conversion;
    }

    HighwaterException unsupported(String type) {
        return refusal(
                "the file's column holds %s, which is not supported; leave it undeclared, or write it as another type"
                        .formatted(type));
    }

    private HighwaterException misfit() {
        ColumnType natural = kind().naturalType();
        String otherwise = "";
        if (kind().isNumber() && declared().type().isTemporal()) {
            otherwise = ", or give it a datePattern such as epochSeconds, epochMillis or "
                    + (kind().isNarrowFloat() ? "excelSerial" : "yyyyMMdd");
        }
        return refusal("the file's column has the Parquet type %s, which cannot be read as %s; declare it as %s%s"
                .formatted(kind().describe(), declared().type().wireName(), natural.wireName(), otherwise));
    }

    private HighwaterException refusal(String reason) {
        return request.failure(ErrorCode.BAD_FILE, null, declared().name(), reason);
    }
}
