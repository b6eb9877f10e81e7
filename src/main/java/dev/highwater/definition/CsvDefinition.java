package dev.highwater.definition;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.Violations;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record CsvDefinition(
        @Nullable String delimiter,
        @Nullable Boolean header,
        @Nullable String quote,
        @Nullable String escape,
        @Nullable Boolean backslashEscapes,
        @Nullable String encoding,
        @Nullable Integer skipRows,
        @Nullable List<String> nullValues,
        @Nullable String decimalSeparator) {

    private static final char BACKSLASH = '\\';

    CsvDialect resolve(Violations violations) {
        Character separator = character(delimiter, "csv.delimiter", violations);
        boolean backslashes = requireNonNullElse(backslashEscapes, false);
        Character quoteMark = quoteMark(backslashes, violations);
        Character escapeMark = character(escape, "csv.escape", violations);
        if (backslashes) {
            if (escapeMark != null && escapeMark != BACKSLASH) {
                violations.add(
                        "csv.escape", "cannot go with csv.backslashEscapes, which makes the backslash the escape");
            }
            if (quoteMark != null && quoteMark == BACKSLASH) {
                violations.add("csv.quote", "cannot be a backslash with csv.backslashEscapes");
            }
            escapeMark = BACKSLASH;
        }
        if (separator != null && (separator.equals(quoteMark) || separator.equals(escapeMark))) {
            violations.add("csv.delimiter", "must differ from the quote and the escape");
        }
        if (skipRows != null && skipRows < 0) {
            violations.add("csv.skipRows", "must not be negative");
        }
        if (decimalSeparator != null && !decimalSeparator.matches("[.,]")) {
            violations.add("csv.decimalSeparator", "must be a point or a comma");
        }
        return new CsvDialect(
                separator,
                requireNonNullElse(header, true),
                quoteMark,
                Objects.equals(escapeMark, quoteMark) ? null : escapeMark,
                backslashes,
                charset(violations),
                requireNonNullElse(skipRows, 0),
                Fields.elements(nullValues),
                character(decimalSeparator, "csv.decimalSeparator", violations));
    }

    /** The text form of PostgreSQL knows no quotes, and that of MySQL has them only if asked. */
    private @Nullable Character quoteMark(boolean backslashes, Violations violations) {
        if (quote == null) {
            return backslashes ? null : CsvDialect.DEFAULT.quote();
        }
        return quote.isEmpty() ? null : character(quote, "csv.quote", violations);
    }

    private static @Nullable Character character(@Nullable String text, String field, Violations violations) {
        if (text == null) {
            return null;
        }
        if (!text.matches("[\\p{ASCII}&&[^\\r\\n\\p{Alnum}]]")) {
            violations.add(field, "must be one ASCII character that is no letter, digit or line end");
            return null;
        }
        return text.charAt(0);
    }

    private @Nullable Charset charset(Violations violations) {
        try {
            return encoding == null ? null : Charset.forName(encoding);
        } catch (IllegalArgumentException e) {
            violations.add("csv.encoding", "is not an encoding such as UTF-8, UTF-16LE or windows-1252");
            return null;
        }
    }
}
