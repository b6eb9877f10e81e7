package dev.highwater.storage.iceberg;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** All that is read of a catalog's answers. The parser passes over the rest without keeping it. */
final class Answers {

    private Answers() {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Config(@Nullable Settings defaults, @Nullable Settings overrides) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Settings(
            @Nullable String prefix,
            @JsonProperty("namespace-separator") @Nullable String separator) {}

    interface Page {
        @Nullable
        String next();
    }

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Namespaces(
            @Nullable List<List<String>> namespaces,
            @JsonProperty("next-page-token") @Nullable String next) implements Page {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Tables(
            @Nullable List<Identifier> identifiers,
            @JsonProperty("next-page-token") @Nullable String next) implements Page {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Identifier(@Nullable String name) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record LoadedTable(
            @JsonProperty("metadata-location") @Nullable String metadataLocation,
            @Nullable Metadata metadata,
            @JsonProperty("read-restrictions") @Nullable Restrictions restrictions) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Metadata(@Nullable String location) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Restrictions(
            @JsonProperty("required-row-filter") @Nullable Unread rowFilter,

            @JsonProperty("required-column-projections") @Nullable
            List<Unread> masks) {

        boolean restrictAnything() {
            return rowFilter != null || (masks != null && !masks.isEmpty());
        }
    }

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Unread() {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Token(
            @JsonProperty("access_token") @Nullable String value,
            @JsonProperty("expires_in") @Nullable Integer seconds) {

        @Override
        public String toString() {
            return "an access token";
        }
    }

    /** @param error an object with a type from the catalog, and a word from a token endpoint */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Refusal(@Nullable JsonNode error) {}
}
