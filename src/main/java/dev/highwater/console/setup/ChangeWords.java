package dev.highwater.console.setup;

import java.util.List;

/** Names the parts of a definition that have changed, within a sentence. */
final class ChangeWords {

    private ChangeWords() {}

    /** As in "the columns and the primary key". */
    static String of(List<String> fields) {
        List<String> words = fields.stream().map(ChangeWords::of).distinct().toList();
        int last = words.size() - 1;
        return last < 1
                ? String.join("", words)
                : String.join(", ", words.subList(0, last)) + " and " + words.get(last);
    }

    private static String of(String field) {
        if (field.startsWith("history.")) {
            return field.equals("history.enabled") ? "whether a history is kept" : "the time field of the history";
        }
        if (field.startsWith("columns[")) {
            return switch (field.substring(field.indexOf(']') + 1)) {
                case ".storeAs" -> "how a column is stored";
                case ".expression" -> "a column's expression";
                case ".transforms" -> "a column's transforms";
                default -> "the columns";
            };
        }
        String top = field.replaceFirst("[.\\[].*", "");
        return switch (top) {
            case "input" -> "the files";
            case "target" -> "the name in PostgreSQL";
            case "csv" -> "the CSV settings";
            case "primaryKey" -> "the primary key";
            case "lastUpdated" -> "the last-updated column";
            case "timeZone" -> "the time zone";
            case "onBadRow", "maxBadPercent" -> "the handling of bad rows";
            case "onNewColumn" -> "the handling of new columns";
            case "onDuplicateKey" -> "the handling of duplicate keys";
            case "staleAfter" -> "the stale warning";
            case "maxDeletePercent" -> "the limit on lost rows";
            case "partitionBy" -> "the partitions";
            case "clusterBy" -> "the clustering";
            case "distributeBy" -> "the distribution";
            case "loadedAt" -> "the loaded-at column";
            case "changeFeed" -> "the change feed";
            case "partitionedCompute" -> "partitioned compute";
            default -> "the " + top;
        };
    }
}
