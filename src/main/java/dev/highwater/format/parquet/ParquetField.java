package dev.highwater.format.parquet;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.typed.TypedField;
import dev.highwater.format.typed.TypedValues;
import java.util.List;

/** The leaves that give a declared column its values. */
record ParquetField(TypedField bound, ParquetLayout layout) {

    static ParquetField bind(ReadRequest request, int slot, int index, String name, ParquetOffer.Stored offer) {
        TypedField bound = new TypedField(request, slot, index, name, offer.shown() != null);
        if (offer.layout().unreadable().contains(ParquetLayout.EMPTY_STRUCT)) {
            throw bound.unsupported(ParquetLayout.EMPTY_STRUCT);
        }
        return new ParquetField(bound, offer.layout());
    }

    /** @param cursors over {@link ParquetLayout#neededLeaves}, each before its first entry */
    TypedValues valuesOf(List<ParquetCursor> cursors, ParquetPageBudget budget) {
        if (layout.picks().isEmpty() && layout.shape() instanceof ParquetShape.Scalar) {
            return cursors.get(0);
        }
        return new ParquetNested(this, cursors, budget);
    }
}
