package dev.highwater.input.iceberg;

import static java.util.stream.Collectors.toSet;

import dev.highwater.format.RowSelection;
import dev.highwater.model.Operation;
import java.util.List;
import java.util.Set;
import org.roaringbitmap.RoaringBitmap;

/**
 * Selects the rows of a file that have been deleted, or have come back, since it was applied.
 *
 * @param deleted tells the former among the changed ones
 */
record Amendment(RoaringBitmap changed, RoaringBitmap deleted) implements RowSelection {

    /** Those of the deletes that the others do not have. */
    static List<Deletes> lacking(List<Deletes> deletes, List<Deletes> others) {
        Set<String> known = others.stream().map(Deletes::identity).collect(toSet());
        return deletes.stream().filter(each -> !known.contains(each.identity())).toList();
    }

    @Override
    public Operation of(long position) {
        if (!changed.contains((int) position)) {
            return Operation.IGNORE;
        }
        return deleted.contains((int) position) ? Operation.RETRACT : Operation.UPSERT;
    }

    @Override
    public long next(long position) {
        long next = changed.nextValue((int) position);
        return next < 0 ? Long.MAX_VALUE : next;
    }
}
