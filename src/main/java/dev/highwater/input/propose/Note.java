package dev.highwater.input.propose;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.definition.TableDefinition;
import org.jspecify.annotations.Nullable;

/**
 * Something that discovery was unsure of, or could not do.
 *
 * @param table absent where the note is about files for which no table is proposed
 * @param draft a definition that needs the decisions in the message before it can be relied on
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Note(
        @Nullable String table,
        @Nullable String column,
        String message,
        @Nullable TableDefinition draft) {}
