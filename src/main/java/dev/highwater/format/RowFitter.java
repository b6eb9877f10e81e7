package dev.highwater.format;

import static java.util.Objects.requireNonNull;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import dev.highwater.format.value.Fitter;
import dev.highwater.model.ChangeFields;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fits the values that were read of a record to the {@code storeAs} of their columns. For one thread. */
final class RowFitter {

    private final Row row;
    private final int[] slots;
    private final Fitter[] fitters;
    private final @Nullable Placeholder unchanged;

    RowFitter(ReadRequest request, Row row) {
        List<Column> columns = request.columns();
        this.row = row;
        slots = IntStream.range(0, columns.size())
                .filter(slot -> columns.get(slot).storeAs() != null
                        && !columns.get(slot).isComputed())
                .toArray();
        fitters = IntStream.of(slots)
                .mapToObj(slot -> Fitter.of(request.table(), columns.get(slot), request.limits()))
                .toArray(Fitter[]::new);
        unchanged = request.table()
                .input()
                .changeFields()
                .map(ChangeFields::unchanged)
                .map(Placeholder::new)
                .orElse(null);
    }

    /** Adds a fault for each value that does not fit. That stays in the row, since it may be one that all rows of the file share. */
    void fit(List<RowRules.Fault> faults) {
        for (int i = 0; i < slots.length; i++) {
            int slot = slots[i];
            if (row.isNull(slot) || standsForUnchanged(slot)) {
                continue;
            }
            try {
                fitters[i].fit(row, slot);
            } catch (BadValue bad) {
                faults.add(
                        new RowRules.Fault(slot, Excerpt.quoted(requireNonNull(row.text(slot))) + " " + bad.fault()));
            }
        }
    }

    private boolean standsForUnchanged(int slot) {
        boolean holdsText = row.type(slot) == ColumnType.STRING || row.type(slot) == ColumnType.JSON;
        return unchanged != null && holdsText && unchanged.isIn(row, slot);
    }
}
