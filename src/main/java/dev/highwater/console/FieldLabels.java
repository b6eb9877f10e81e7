package dev.highwater.console;

import static java.util.Map.entry;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the forms call each field. A field is named as in the API's errors: {@code columns[2].datePattern}. */
public final class FieldLabels {

    private static final Pattern ELEMENT = Pattern.compile("([\\w.]+)\\[(\\d{1,9})](\\..+)?");

    private static final Map<String, String> ELEMENTS = Map.of(
            "columns",
            "column",
            "filter",
            "condition",
            "checks",
            "check",
            "scope.where",
            "condition",
            "webhooks",
            "webhook",
            "input.orderBy",
            "order field");

    private static final Map<String, String> LABELS = Map.ofEntries(
            entry("name", "Name"),
            entry("storage", "Storage"),
            entry("storage.type", "Storage"),
            entry("storage.folder", "Folder"),
            entry("storage.account", "Storage account"),
            entry("storage.container", "Container"),
            entry("storage.bucket", "Bucket"),
            entry("storage.region", "Region"),
            entry("storage.path", "Path"),
            entry("storage.endpoint", "Endpoint"),
            entry("storage.auth", "Sign in with"),
            entry("storage.auth.type", "Sign in with"),
            entry("storage.auth.id", "Access key ID"),
            entry("storage.auth.tenantId", "Tenant ID"),
            entry("storage.auth.clientId", "Client ID"),
            entry("storage.auth.key", "Account key"),
            entry("storage.auth.token", "SAS token"),
            entry("storage.auth.secret", "Secret access key"),
            entry("storage.auth.clientSecret", "Client secret"),
            entry("icebergCatalog", "Iceberg catalog"),
            entry("icebergCatalog.uri", "Catalog address"),
            entry("icebergCatalog.warehouse", "Warehouse"),
            entry("icebergCatalog.auth", "Sign in to the catalog with"),
            entry("icebergCatalog.auth.type", "Sign in to the catalog with"),
            entry("icebergCatalog.auth.token", "Catalog token"),
            entry("icebergCatalog.auth.clientId", "OAuth client ID"),
            entry("icebergCatalog.auth.clientSecret", "OAuth client secret"),
            entry("icebergCatalog.auth.scope", "OAuth scope"),
            entry("icebergCatalog.auth.tokenEndpoint", "Token endpoint"),
            entry("schedule", "Schedule"),
            entry("schedule.enabled", "Refresh on a schedule"),
            entry("schedule.cron", "Cron expression"),
            entry("schedule.timeZone", "Time zone"),
            entry("schedule.lookback", "Look back"),
            entry("partitionedCompute", "Partitioned compute"),
            entry("partitionedCompute.enabled", "Read files side by side"),
            entry("partitionedCompute.maxParallelism", "Files at once"),
            entry("partitionedCompute.engine", "Engine"),
            entry("webhooks", "Webhooks"),
            entry("webhooks[].url", "Address"),
            entry("webhooks[].secret", "Signing secret"),
            entry("webhooks[].events", "Events"),
            entry("takeOver", "Take over the table that was left behind"),
            entry("loadNow", "Load them now"),
            entry("input", "Files"),
            entry("input.type", "Kind of input"),
            entry("input.root", "Root folder"),
            entry("input.pattern", "Pattern"),
            entry("input.format", "File format"),
            entry("input.fullFormat", "Format of full data"),
            entry("input.upsertsFormat", "Format of upserts"),
            entry("input.deletesFormat", "Format of deletes"),
            entry("input.fullHeader", "Header in full data"),
            entry("input.upsertsHeader", "Header in upserts"),
            entry("input.deletesHeader", "Header in deletes"),
            entry("input.extensions", "File name endings"),
            entry("input.fullFolder", "Folder of full data"),
            entry("input.incrementalFolder", "Folder of the changes"),
            entry("input.onRemoved", "When a file is removed"),
            entry("input.lookback", "Scheduled refreshes list recent dates only"),
            entry("input.period", "One folder per"),
            entry("input.morePatterns[].text", "Another pattern"),
            entry("input.initial", "Pattern of the initial files"),
            entry("input.operation", "Operations"),
            entry("input.operation.field", "Operation field"),
            entry("input.operation.upsert", "Value for an upsert"),
            entry("input.operation.delete", "Value for a delete"),
            entry("input.operation.truncate", "Value for a truncate"),
            entry("input.operation.ignore", "Value to ignore"),
            entry("input.row", "Field with the row"),
            entry("input.deletedRow", "Field with a deleted key"),
            entry("input.orderBy", "Order of the changes"),
            entry("input.orderBy[].field", "Order field"),
            entry("input.orderBy[].type", "Compared as"),
            entry("input.unchanged", "Text for an unchanged value"),
            entry("input.readyMarker", "Ready marker"),
            entry("input.settle", "Time to settle"),
            entry("input.entity", "Dataverse table"),
            entry("input.byName", "Found by"),
            entry("input.namespace", "Namespace"),
            entry("input.table", "Table in the catalog"),
            entry("target", "Name in PostgreSQL"),
            entry("target.schema", "Schema in PostgreSQL"),
            entry("target.table", "Table in PostgreSQL"),
            entry("csv", "CSV settings"),
            entry("csv.delimiter", "Delimiter"),
            entry("csv.header", "Header row"),
            entry("csv.quote", "Quote mark"),
            entry("csv.escape", "Escape character"),
            entry("csv.backslashEscapes", "Backslash escapes"),
            entry("csv.encoding", "Encoding"),
            entry("csv.skipRows", "Rows to skip"),
            entry("csv.nullValues", "Texts that mean null"),
            entry("csv.decimalSeparator", "Decimal separator"),
            entry("columns", "Columns"),
            entry("columns[].name", "Name"),
            entry("columns[].type", "Type"),
            entry("columns[].precision", "Precision"),
            entry("columns[].scale", "Scale"),
            entry("columns[].sourceName", "Name in the files"),
            entry("columns[].fromPath", "Path variable"),
            entry("columns[].datePattern", "Date pattern"),
            entry("columns[].binaryEncoding", "Bytes written as"),
            entry("columns[].optional", "Optional"),
            entry("columns[].default", "Default value"),
            entry("columns[].transforms", "Transforms"),
            entry("columns[].storeAs", "Stored as"),
            entry("columns[].length", "Length"),
            entry("columns[].expression", "Expression"),
            entry("columns[].stored", "Load"),
            entry("columns[].read", "Still read it"),
            entry("primaryKey", "Primary key"),
            entry("lastUpdated", "Last-updated column"),
            entry("timeZone", "Time zone of the files"),
            entry("filter", "Filter"),
            entry("filter[].column", "Column"),
            entry("filter[].op", "Test"),
            entry("filter[].value", "Value"),
            entry("checks", "Checks"),
            entry("checks[].name", "Name of the check"),
            entry("checks[].column", "Column"),
            entry("checks[].op", "Test"),
            entry("checks[].value", "Value"),
            entry("checks[].severity", "A row that fails it"),
            entry("onBadRow", "When a row is bad"),
            entry("maxBadPercent", "Bad rows per file, at most (%)"),
            entry("onDuplicateKey", "When a key is there twice"),
            entry("onNewColumn", "When a file has a new column"),
            entry("staleAfter", "Stale after"),
            entry("maxDeletePercent", "Rows that a refresh may lose, at most (%)"),
            entry("partitionBy", "Partition by"),
            entry("partitionBy.column", "Partition by"),
            entry("partitionBy.grain", "One partition per"),
            entry("clusterBy", "Cluster by"),
            entry("distributeBy", "Distribute by"),
            entry("distributeBy.column", "Distribute by"),
            entry("distributeBy.buckets", "Buckets"),
            entry("loadedAt", "Loaded-at column"),
            entry("changeFeed", "Change feed"),
            entry("changeFeed.enabled", "Keep a change feed"),
            entry("changeFeed.retention", "Keep changes for"),
            entry("history", "History"),
            entry("history.enabled", "Keep a history"),
            entry("history.timeField", "Time field"),
            entry("history.timeField.field", "Time field"),
            entry("history.timeField.datePattern", "Date pattern of the time field"),
            entry("fullRefresh", "Run one-time full refresh"),
            entry("fullRefresh.processIncrementalFrom", "Process incremental files from"),
            entry("asOf", "As of (UTC)"),
            entry("scope", "Scope"),
            entry("scope.from", "From (UTC)"),
            entry("scope.to", "To (UTC)"),
            entry("scope.where", "Conditions"),
            entry("scope.where[].column", "Column"),
            entry("scope.where[].op", "Test"),
            entry("scope.where[].value", "Value"),
            entry("scopes", "Scopes"),
            entry("sources", "Sources"),
            entry("expiresAt", "Expiry"));

    private FieldLabels() {}

    /** Empty for what no form has a word for. */
    public static Optional<String> find(String field) {
        return Optional.ofNullable(LABELS.get(kindOf(field)));
    }

    public static String of(String field) {
        return find(field).orElse(field);
    }

    /** As in "condition 1", for a field of an element of a list. */
    static Optional<String> elementOf(String field) {
        Matcher element = ELEMENT.matcher(field);
        return element.matches()
                ? Optional.ofNullable(ELEMENTS.get(element.group(1)))
                        .map(noun -> noun + " " + (Integer.parseInt(element.group(2)) + 1))
                : Optional.empty();
    }

    /** The field that a message means by the last part of its name, such as {@code skipRows}. A catalog's are always named in full. */
    static Optional<String> endingIn(String name) {
        return Stream.concat(
                        Stream.of(name).filter(LABELS::containsKey),
                        LABELS.keySet().stream()
                                .filter(field -> field.endsWith("." + name) && !field.startsWith("icebergCatalog."))
                                .sorted())
                .findFirst();
    }

    /** Without the places in lists. An element of a list goes by the list's name. */
    static String kindOf(String field) {
        return field.replaceAll("\\[\\d*]", "[]").replaceFirst("\\[]$", "");
    }
}
