package dev.highwater.table;

/** What a refresh does about the faults of a table's files. */
public record Policies(
        OnBadRow onBadRow, double maxBadPercent, OnDuplicateKey onDuplicateKey, OnNewColumn onNewColumn) {

    public static final Policies DEFAULT = new Policies(OnBadRow.FAIL, 10, OnDuplicateKey.LATEST, OnNewColumn.IGNORE);

    public enum OnBadRow implements WireName {
        FAIL,
        QUARANTINE
    }

    public enum OnDuplicateKey implements WireName {
        LATEST,
        FAIL
    }

    public enum OnNewColumn implements WireName {
        IGNORE,
        ADD,
        FAIL
    }
}
