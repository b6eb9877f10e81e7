package dev.highwater.store.schema;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TargetName;
import dev.highwater.model.Violations;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.util.Optional;

/** A table that lies beside a user's table, under a name made from that one's, and has its declared columns. */
public enum Companion {
    /** With {@code _hw_commit}, {@code _hw_change}, {@code _hw_committed_at} and {@code _hw_entry}. The first and the last are its key. */
    FEED(TargetName.FEED_SUFFIX, "_hw_commit"),
    /**
     * With {@code _hw_valid_from}, which ends its key, and {@code _hw_valid_to}. {@code _hw_source} and {@code _hw_row} are the
     * version's file in {@code highwater.history_file} and its line, or 0.
     */
    HISTORY(TargetName.HISTORY_SUFFIX, "_hw_valid_from");

    private final String suffix;
    private final String markedColumn;

    Companion(String suffix, String markedColumn) {
        this.suffix = suffix;
        this.markedColumn = markedColumn;
    }

    public boolean isOn(TableSpec table) {
        return switch (this) {
            case FEED -> table.tracking().hasFeed();
            case HISTORY -> table.tracking().history();
        };
    }

    public String nameBeside(String tableName) {
        return tableName + suffix;
    }

    /** Fails if PostgreSQL would cut its name short. */
    public void requireRoomBeside(Target main) {
        if (!TargetName.fits(nameBeside(main.tableName()))) {
            throw Violations.refusal(
                    "target.table",
                    "%s, which %s does not".formatted(TargetName.lacksRoomFor(suffix), main.displayName()));
        }
    }

    /** The name of the table that would have a companion of this name. */
    public Optional<String> ownerOf(String name) {
        return name.endsWith(suffix)
                ? Optional.of(name.substring(0, name.length() - suffix.length()))
                : Optional.empty();
    }

    /** The field of the definition that asks for it. */
    public String field() {
        return this == FEED ? "changeFeed" : "history";
    }

    public HighwaterException taken(Target main) {
        return new HighwaterException(
                ErrorCode.TARGET_EXISTS,
                "%s needs the name %s, which another table has. Drop or rename that one, or choose another name for this"
                        .formatted(field(), of(main).displayName()));
    }

    /** Its {@code table} is the companion, and all else is the main table's. */
    public Target of(Target main) {
        return main.beside(main.schema(), nameBeside(main.tableName()));
    }

    /** Whether the table has it, turned on or off. */
    public boolean exists(Session session, Target main) {
        return ownership(session, main) == Ownership.OURS;
    }

    Ownership ownership(Session session, Target main) {
        return Ownership.byMark(session, of(main), markedColumn);
    }

    void claim(Session session, Target main) {
        Ownership.claim(session, of(main), markedColumn);
    }
}
