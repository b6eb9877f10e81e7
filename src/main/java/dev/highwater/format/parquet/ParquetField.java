package dev.highwater.format.parquet;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.connect.ConnectType;
import dev.highwater.format.typed.TypedField;
import dev.highwater.format.typed.TypedValues;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The leaves that give a declared column its values.
 *
 * @param connect the logical type of Kafka Connect or Debezium as which they are read
 */
record ParquetField(
        TypedField bound, ParquetLayout layout, @Nullable ConnectType connect) {

    static ParquetField bind(ReadRequest request, int slot, int index, String name, ParquetOffer.Stored offer) {
        TypedField bound = new TypedField(request, slot, index, name, offer.shown() != null);
        if (offer.layout().unreadable().contains(ParquetLayout.EMPTY_STRUCT)) {
            throw bound.unsupported(ParquetLayout.EMPTY_STRUCT);
        }
        return new ParquetField(bound, offer.layout(), ParquetConnect.typeFor(bound, offer));
    }

    List<ParquetLeaf> leaves() {
        return parts().stream().flatMap(part -> part.neededLeaves().stream()).toList();
    }

    /** @param cursors over the {@link #leaves}, each before its first entry */
    TypedValues valuesOf(List<ParquetCursor> cursors, ParquetPageBudget budget) {
        List<TypedValues> values = new ArrayList<>();
        int from = 0;
        for (ParquetLayout part : parts()) {
            int to = from + part.neededLeaves().size();
            boolean isFlat = part.picks().isEmpty() && part.shape() instanceof ParquetShape.Scalar;
            values.add(isFlat ? cursors.get(from) : new ParquetNested(bound, part, cursors.subList(from, to), budget));
            from = to;
        }
        return connect == null ? values.get(0) : ParquetConnect.valuesOf(connect, values);
    }

    private List<ParquetLayout> parts() {
        return connect == null ? List.of(layout) : ParquetConnect.partsOf(connect, layout);
    }
}
