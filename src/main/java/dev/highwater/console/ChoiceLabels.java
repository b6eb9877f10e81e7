package dev.highwater.console;

import dev.highwater.model.Condition;
import dev.highwater.model.FileFormat;
import dev.highwater.model.InputType;
import dev.highwater.model.WireName;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** What the forms' lists offer: each value as a definition spells it, with its label. The empty value leaves a field unset. */
public final class ChoiceLabels {

    /** Stands in a form for the empty {@code csv.quote}. */
    public static final String NO_QUOTE = "none";

    private ChoiceLabels() {}

    /** None for a field that is typed. */
    public static Map<String, String> of(String field) {
        return switch (FieldLabels.kindOf(field)) {
            case "storage.type" ->
                pairs("folder=Folder", "adls=Azure Data Lake", "azureBlob=Azure Blob", "s3=Amazon S3");
            case "storage.auth.type" ->
                pairs(
                        "accessKey=An access key",
                        "accountKey=An account key",
                        "sas=A shared access signature (SAS)",
                        "servicePrincipal=A service principal",
                        "ambient=The identity of this host");
            case "icebergCatalog.auth.type" ->
                pairs("none=No credentials", "bearer=A bearer token", "clientCredentials=OAuth client credentials");
            case "partitionedCompute.engine" -> pairs("local=This service", "spark=Spark, for large refreshes");
            case "input.type" -> adding(pairs(), InputType.values(), InputType::label);
            case "input.format" -> adding(pairs(), FileFormat.values(), FileFormat::title);
            case "input.fullFormat", "input.upsertsFormat", "input.deletesFormat" ->
                adding(pairs("=As above"), FileFormat.values(), FileFormat::title);
            case "input.fullHeader", "input.upsertsHeader", "input.deletesHeader" ->
                pairs("=As above", "true=Yes", "false=No");
            case "input.byName" -> pairs("false=Its folder", "true=Its name in the catalog");
            case "input.onRemoved" -> pairs("keep=Keep its rows", "delete=Delete its rows");
            case "input.period" -> pairs("hour=Hour, as in 2024/05/01/07", "day=Day, as in 2024/05/01");
            case "input.orderBy[].type" ->
                pairs("integer=A whole number", "decimal=A decimal", "datetime=A date and time", "string=Text");
            case "csv.delimiter" ->
                pairs(
                        "=Detect in each file",
                        ",=Comma",
                        ";=Semicolon",
                        "\t=Tab",
                        "|=Pipe",
                        " =Space",
                        ":=Colon",
                        "^=Caret",
                        "~=Tilde",
                        "\u0001=Control-A");
            case "csv.header" -> pairs("true=Yes, with the names", "false=No, columns in order");
            case "csv.quote" -> pairs("=Not set", "\"=Double quote", "'=Apostrophe", NO_QUOTE + "=None");
            case "csv.decimalSeparator" -> pairs("=Not set", ".=Point", ",=Comma");
            case "columns[].binaryEncoding" -> pairs("=Not set", "hex=Hexadecimal", "base64=Base64");
            case "checks[].severity" -> pairs("error=Is a bad row", "warn=Is only counted");
            case "filter[].op", "checks[].op" -> adding(pairs(), Condition.Op.values(), ChoiceLabels::ofTest);
            case "onBadRow" -> pairs("fail=Fail the refresh", "quarantine=Quarantine the row");
            case "onNewColumn" ->
                pairs("ignore=Ignore it, and warn", "add=Add it to the table", "fail=Fail the refresh");
            case "onDuplicateKey" -> pairs("latest=Keep the latest", "fail=Fail the refresh");
            case "partitionBy.grain" ->
                pairs("hour=Hour (UTC)", "day=Day (UTC)", "month=Month (UTC)", "year=Year (UTC)");
            default -> pairs();
        };
    }

    static String about(InputType kind) {
        return switch (kind) {
            case HOURLY -> "A folder of full data, and folders of upserts and deletes for each hour or day.";
            case FILESET -> "The rows of all files together make up the table.";
            case CHANGES -> "Each record upserts or deletes one key, and the latest change to a key wins.";
            case SNAPSHOTS -> "Each export holds the whole table, and only the newest counts.";
            case SYNAPSE_LINK -> "The time folders that Synapse Link for Dataverse writes, each with its model.json.";
            case DELTA -> "The table follows the latest version in the Delta log.";
            case ICEBERG -> "The table follows the current snapshot of an Iceberg table.";
        };
    }

    static String ofTest(Condition.Op op) {
        return switch (op) {
            case EQ -> "is";
            case NE -> "is not";
            case LT -> "is less than";
            case LE -> "is at most";
            case GT -> "is more than";
            case GE -> "is at least";
            case IN -> "is one of";
            case IS_NULL -> "is null";
            case NOT_NULL -> "is not null";
            case IS_DISTINCT_FROM -> "is null or is not";
            case NOT_IN -> "is none of";
            case MATCHES -> "matches";
        };
    }

    private static Map<String, String> pairs(String... choices) {
        Map<String, String> labels = new LinkedHashMap<>();
        for (String choice : choices) {
            int sign = choice.indexOf('=');
            labels.put(choice.substring(0, sign), choice.substring(sign + 1));
        }
        return labels;
    }

    private static <T extends WireName> Map<String, String> adding(
            Map<String, String> labels, T[] values, Function<T, String> labelOf) {
        for (T value : values) {
            labels.put(value.wireName(), labelOf.apply(value));
        }
        return labels;
    }
}
