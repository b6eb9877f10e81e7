package dev.highwater.run;

import dev.highwater.input.LedgerDiff;
import dev.highwater.input.Position;
import dev.highwater.model.Warning;
import dev.highwater.store.diff.Verification;
import dev.highwater.store.erase.Erasure;
import dev.highwater.store.ledger.TableState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a refresh leaves its table, and what it has to say of the lake.
 *
 * @param version the one that all rows reflect
 */
record Conclusion(
        TableState state,
        Position.Version version,
        LedgerDiff diff,
        List<Warning> warnings,
        @Nullable Verification verification,
        @Nullable Erasure erasure) {}
