package dev.highwater.store.diff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a table differs from what its applied files give. Without a key, an altered row is one missing and one extra.
 *
 * @param unjudged the keys, or the rows without a key, that were decided by files which cannot be read again
 * @param sampleKeys some of the wrong keys, with commas between their columns; without a key, file and line
 * @param history the keys whose row is not their open version; null without a history
 */
public record Verification(
        long missing,
        long extra,
        long different,
        long unjudged,
        List<String> sampleKeys,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Long history) {

    /** A row that was changed by hand differs from both its files and its history, and counts once. */
    public long wrongRows() {
        return Math.max(missing + extra + different, requireNonNullElse(history, 0L));
    }

    public Verification withHistory(long keys) {
        return new Verification(missing, extra, different, unjudged, sampleKeys, keys);
    }

    public Verification withoutValues() {
        return new Verification(missing, extra, different, unjudged, List.of(), history);
    }
}
