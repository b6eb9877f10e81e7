package dev.highwater.model;

/** What wrote a lake, as discovery recognises it. No definition names one, and no refresh depends on it. */
public enum Producer implements WireName {
    AWS_DMS("AWS DMS", "aws-dms"),
    DEBEZIUM("Debezium", "debezium"),
    DATASTREAM("Google Datastream", "datastream"),
    FABRIC_MIRRORING("Fabric open mirroring", "fabric"),
    SYNAPSE_LINK("Synapse Link for Dataverse", "synapse-link"),
    COMMON_DATA_MODEL("Common Data Model folders", "common-data-model"),
    FIREHOSE("Amazon Data Firehose", "firehose"),
    HIVE("Hive or Spark folders", "hive"),
    DATED_EXPORTS("Dated exports", "dated-exports");

    private final String label;
    private final String page;

    Producer(String label, String page) {
        this.label = label;
        this.page = page;
    }

    public String label() {
        return label;
    }

    /** From the project's root. */
    public String manualPage() {
        return "docs/producers/" + page + ".md";
    }
}
