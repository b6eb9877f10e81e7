package dev.highwater.input.producers;

import dev.highwater.definition.OperationDefinition;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.model.OperationField;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the values that a producer writes into its operation field, whether or not a sample has them. */
record Vocabulary(List<Word> words) {

    /** @param text null for a record without a value */
    record Word(@Nullable String text, Change change) {}

    static final Vocabulary NONE = new Vocabulary(List.of());

    /** For a field that says whether the row is deleted. */
    static final Vocabulary DELETED_FLAG = NONE.and(Change.UPDATE, "false").and(Change.DELETE, "true");

    Vocabulary and(Change change, String... texts) {
        return with(Stream.of(texts).map(text -> new Word(text, change)));
    }

    Vocabulary andNull(Change change) {
        return with(Stream.of(new Word(null, change)));
    }

    /** The words that occur in one of these samples of the field. */
    Vocabulary usedIn(List<SampledColumn> samples) {
        Set<Long> used = samples.stream()
                .flatMap(sample -> sample.fingerprints().boxed())
                .collect(Collectors.toSet());
        return new Vocabulary(words.stream()
                .filter(word -> used.contains(fingerprintOf(word.text())))
                .toList());
    }

    boolean has(Change change) {
        return words.stream().anyMatch(word -> word.change() == change);
    }

    boolean covers(SampledColumn field) {
        Map<Long, Change> known = byFingerprint();
        return field.fingerprints().allMatch(known::containsKey);
    }

    /** What each sampled record does. An unknown value says nothing here, and fails the trial. */
    List<Change> read(SampledColumn field) {
        Map<Long, Change> known = byFingerprint();
        return field.fingerprints()
                .mapToObj(value -> known.getOrDefault(value, Change.IGNORED))
                .toList();
    }

    OperationDefinition in(String field) {
        return OperationDefinition.of(new OperationField(
                field,
                words.stream()
                        .map(word -> new OperationField.Meaning(
                                word.text(), word.change().operation()))
                        .toList()));
    }

    /** As a sample would hold this value. */
    static long fingerprintOf(@Nullable String text) {
        byte[] bytes = Objects.requireNonNullElse(text, "").getBytes(StandardCharsets.UTF_8);
        SampledColumn one = new SampledColumn("value", null);
        one.add(bytes, 0, bytes.length, /* quoted= */ false);
        return one.fingerprint(0);
    }

    private Map<Long, Change> byFingerprint() {
        Map<Long, Change> known = new HashMap<>();
        words.forEach(word -> known.put(fingerprintOf(word.text()), word.change()));
        return known;
    }

    private Vocabulary with(Stream<Word> more) {
        return new Vocabulary(Stream.concat(words.stream(), more).toList());
    }
}
