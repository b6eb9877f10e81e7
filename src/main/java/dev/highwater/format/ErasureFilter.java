package dev.highwater.format;

import dev.highwater.model.BadRow;
import dev.highwater.model.ErasedKeys;
import dev.highwater.model.KeyDigest;
import dev.highwater.model.Limits;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/** Tells the records of erased keys from all others. For one thread. */
public final class ErasureFilter {

    public static final String WITHHELD = "the record is bad, and is not shown because it may hold an erased key";

    private final boolean any;
    private final int[] key;
    private final Predicate<UUID> isErased;
    private final KeyGuesses guesses;

    public ErasureFilter(TableSpec table, ErasedKeys erased, Limits limits) {
        this.any = erased.any();
        this.key = table.primaryKey().stream().mapToInt(table::indexOf).toArray();
        this.isErased = erased.matcher();
        this.guesses = new KeyGuesses(table, limits);
    }

    public boolean drops(Row row) {
        return any && row.operation() != Operation.TRUNCATE && isErased.test(digestOf(row));
    }

    /**
     * Empty for the bad row of an erased key. One that only may be, or that may take in the lines of other records, is
     * still a bad row, so that nobody else's goes unnoticed. It loses its text.
     */
    public Optional<BadRow> screen(BadRow bad) {
        if (!any) {
            return Optional.of(bad);
        }
        boolean isMalformed = bad.column() == null;
        boolean spansLines = bad.raw().strip().contains("\n");
        boolean hasErasedKey = bad.key() != null && isErased.test(bad.key());
        if (hasErasedKey && !(isMalformed && spansLines)) {
            return Optional.empty();
        }
        boolean mayHoldOne =
                hasErasedKey || ((bad.key() == null || isMalformed) && guesses.mayHold(bad.raw(), isErased));
        return Optional.of(mayHoldOne ? new BadRow(bad.line(), bad.column(), WITHHELD, "", null) : bad);
    }

    private UUID digestOf(Row row) {
        KeyDigest digest = new KeyDigest();
        for (int column : key) {
            digest.add(row, column);
        }
        return digest.value();
    }
}
