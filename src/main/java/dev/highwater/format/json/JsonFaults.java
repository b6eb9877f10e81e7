package dev.highwater.format.json;

import dev.highwater.format.RowFinisher;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import java.util.regex.Pattern;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;

/** Puts the parser's complaints into words for users. */
final class JsonFaults {

    /** What speaks of the parser's own settings, or of places within a block. */
    private static final Pattern INTERNAL = Pattern.compile(
            "(?s)(:? \\(?(enable|not recognized as one since|for \\w+ starting at|start marker at)|\\s*\\(?\\[Source).*");

    private JsonFaults() {}

    /** The complaint quotes the record in ways of its own, so a table with hashes does without it. */
    static String syntax(StreamReadException e, TableSpec table) {
        String complaint =
                INTERNAL.matcher(String.valueOf(e.getOriginalMessage())).replaceFirst("");
        if (e instanceof UnexpectedEndOfInputException || complaint.startsWith("Unexpected end-of-input")) {
            return "the record is cut off";
        }
        return complaint.startsWith("Invalid UTF-8")
                ? "the record is not valid JSON in UTF-8"
                : "the record is not valid JSON" + (table.hasHashes() ? "" : ": " + Excerpt.raw(complaint));
    }

    static String limit(StreamConstraintsException e, Limits limits) {
        String complaint = String.valueOf(e.getOriginalMessage());
        if (complaint.contains("getMaxNestingDepth")) {
            return "a value is nested over %d deep, the limit HIGHWATER_LIMITS_MAX_JSON_DEPTH"
                    .formatted(limits.maxJsonDepth());
        }
        return complaint.contains("getMaxNameLength")
                ? "a field's name is over %d bytes long".formatted(JsonTokens.MAX_NAME_BYTES)
                : RowFinisher.fieldTooLong(limits);
    }
}
