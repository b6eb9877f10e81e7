package dev.highwater.model;

import org.jspecify.annotations.Nullable;

/** The kinds of input, and what each asks of a table. */
public enum InputType implements WireName {
    HOURLY("Hourly folders", "hourly input", Keys.REQUIRED),
    FILESET("File set", "a file set", Keys.OPTIONAL),
    CHANGES("Change log", "a change log", Keys.CHANGED),
    SNAPSHOTS("Snapshots", "snapshots", Keys.UNIQUE),
    SYNAPSE_LINK("Synapse Link", "Synapse Link", Keys.CHANGED),
    DELTA("Delta table", "Delta input", Keys.UNIQUE),
    ICEBERG("Iceberg table", "Iceberg input", Keys.UNIQUE);

    /** What a key means for a kind of input. */
    public enum Keys {
        /** Its records are changes to keys, which {@code lastUpdated} ranks. */
        REQUIRED,
        /** Its records are changes to keys, which have an order even without {@code lastUpdated}. */
        CHANGED,
        /** With a key, {@code lastUpdated} ranks its records. Without one, every record is a row. */
        OPTIONAL,
        /** Its files hold each key once, so there is nothing to rank. */
        UNIQUE
    }

    private final String label;
    private final String phrase;
    private final Keys keys;

    InputType(String label, String phrase, Keys keys) {
        this.label = label;
        this.phrase = phrase;
        this.keys = keys;
    }

    /** As pages name it. */
    public String label() {
        return label;
    }

    /** As a sentence names it. */
    public String phrase() {
        return phrase;
    }

    public Keys keys() {
        return keys;
    }

    /** Whether an accident in the lake can take rows away in an incremental refresh. Discovery then proposes a limit. */
    public boolean needsDeleteLimit() {
        return switch (this) {
            case FILESET -> true;
            case HOURLY, CHANGES, SNAPSHOTS, SYNAPSE_LINK, DELTA, ICEBERG -> false;
        };
    }

    /** The {@code maxDeletePercent} of a table that names none. */
    public @Nullable Double defaultDeleteLimit() {
        return switch (this) {
            case CHANGES, SNAPSHOTS, SYNAPSE_LINK -> (double) Policies.USUAL_MAX_DELETE_PERCENT;
            case HOURLY, FILESET, DELTA, ICEBERG -> null;
        };
    }
}
