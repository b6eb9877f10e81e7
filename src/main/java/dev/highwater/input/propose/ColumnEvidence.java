package dev.highwater.input.propose;

import static java.util.stream.Collectors.joining;

import dev.highwater.format.infer.SampledColumn;
import dev.highwater.format.infer.TimeNumberInference;
import dev.highwater.format.infer.TypeGuess;
import dev.highwater.format.infer.TypeInference;
import dev.highwater.format.infer.ValueProfile;
import dev.highwater.model.ColumnType;
import dev.highwater.model.StoreAs;
import dev.highwater.model.Transform;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One column in all the sampled files that have it. */
record ColumnEvidence(List<SampledColumn> samples) {

    /** Later values of such a column may well start with 0, which an integer would drop without a word. */
    private static final Pattern NAME_OF_CODE =
            Pattern.compile("(.*_)?(zip|zipcode|postcode|postal|plz|phone|telephone|mobile|fax)(_(code|no|number))?");

    /** What it holds in the files that give it no type; empty if all do. */
    Optional<ValueProfile> text() {
        List<ValueProfile> profiles = samples.stream()
                .filter(sample -> sample.storedType() == null)
                .map(SampledColumn::profile)
                .toList();
        return profiles.isEmpty() ? Optional.empty() : Optional.of(ValueProfile.merged(profiles));
    }

    ValueProfile values() {
        return ValueProfile.merged(samples.stream().map(SampledColumn::profile).toList());
    }

    /** The narrowest type that holds the values of every file. */
    TypeGuess guess(String name, TypeInference inference) {
        TypeGuess guess = byValues(inference);
        if (guess.type() == ColumnType.INTEGER
                && storedTypes().isEmpty()
                && NAME_OF_CODE.matcher(name).matches()) {
            return TypeGuess.unsure(ColumnType.STRING, "Its name suggests codes, so its digits are kept as text");
        }
        if (!guess.type().isNumber() || values().hasNonFinite()) {
            return timesBesideNumbers(name, inference).orElse(guess);
        }
        return TimeNumberInference.counted(name, values().numbers())
                .map(time -> keepsNumbers()
                        ? TypeGuess.unsure(
                                guess.type(),
                                "Its numbers may be times, and are kept as they are. To read them as times, make it a %s with the datePattern %s"
                                        .formatted(time.type().wireName(), time.datePattern()))
                        : time)
                .orElse(guess);
    }

    /** The type of its values whatever their files call them. */
    TypeGuess asText(String name, TypeInference inference) {
        ValueProfile values = values();
        TypeGuess guess = inference.guess(values);
        Optional<TypeGuess> counted = keepsNumbers() && guess.type().isNumber()
                ? TimeNumberInference.counted(name, values.numbers())
                : Optional.empty();
        if (counted.isPresent()) {
            return counted.get();
        }
        return guess.type() == ColumnType.INTEGER
                ? TimeNumberInference.spelledOut(name, values.numbers()).orElse(guess)
                : guess;
    }

    /** What the schemas of all files suggest. A file without a value in it need not suggest anything. */
    @Nullable
    StoreAs storeAs() {
        List<Optional<StoreAs>> suggested = samples.stream()
                .filter(sample -> sample.storeAs() != null || !sample.profile().isEmpty())
                .map(sample -> Optional.ofNullable(sample.storeAs()))
                .distinct()
                .toList();
        return suggested.size() == 1 ? suggested.get(0).orElse(null) : null;
    }

    private boolean keepsNumbers() {
        return samples.stream().allMatch(SampledColumn::keepsNumbers);
    }

    private TypeGuess byValues(TypeInference inference) {
        Set<ColumnType> stored = storedTypes();
        Optional<TypeGuess> ofText =
                text().filter(text -> stored.isEmpty() || !text.isEmpty()).map(inference::guess);
        if (stored.isEmpty()) {
            return ofText.orElse(TypeGuess.sure(ColumnType.STRING));
        }
        ColumnType widest = stored.stream().reduce(ColumnType::widenedTo).orElseThrow();
        if (samples.stream().allMatch(SampledColumn::holdsOnlyNulls)) {
            return TypeGuess.unsure(
                    widest, "It is null in every sampled file, so its type may be a guess of their writer");
        }
        // Read as a string, the bytes in JSON would be their Base64.
        if (widest == ColumnType.BINARY && !keepsNumbers() && !values().isEmpty() && values().isPrintable()) {
            return TypeGuess.unsure(
                    ColumnType.STRING,
                    "The files call it binary, but the sample is text. If other values are not, make it binary");
        }
        if (ofText.isEmpty() || isSpelledAsText(widest, ofText.get().type())) {
            return stored.size() == 1 ? TypeGuess.sure(widest) : exactly(TypeGuess.unsure(widest, differing(stored)));
        }
        TypeGuess text = ofText.get();
        ColumnType both = widest.widenedTo(text.type());
        if (widest == ColumnType.STRING) {
            return TypeGuess.sure(both);
        }
        if (both == ColumnType.STRING && text.doubt() == null) {
            return TypeGuess.unsure(both, differing(EnumSet.of(widest, text.type())));
        }
        return exactly(new TypeGuess(
                both,
                both.isTemporal() ? text.datePattern() : null,
                text.doubt(),
                widest.isTemporal() ? text.openDates() : null));
    }

    /** That one file has doubles is no reason to round the long numbers of another. */
    private TypeGuess exactly(TypeGuess guess) {
        ValueProfile values = values();
        return guess.type() == ColumnType.DOUBLE && values.numbers().exceedsDouble()
                ? TypeGuess.unsure(
                        values.hasNonFinite() ? ColumnType.STRING : ColumnType.DECIMAL,
                        "Some files have it as a double, which would round the values of others")
                : guess;
    }

    /** Where some files store times and the others count them, the pattern applies to those that count. */
    private Optional<TypeGuess> timesBesideNumbers(String name, TypeInference inference) {
        Set<ColumnType> stored = storedTypes();
        return text().filter(text -> !stored.isEmpty() && stored.stream().allMatch(ColumnType::isTemporal))
                .filter(text -> inference.guess(text).type().isNumber())
                .flatMap(text -> TimeNumberInference.counted(name, text.numbers()))
                .map(time -> new TypeGuess(
                        stored.stream().reduce(time.type(), ColumnType::widenedTo), time.datePattern(), time.doubt()));
    }

    private static String differing(Set<ColumnType> types) {
        return "The files give it different types: "
                + types.stream().map(ColumnType::wireName).collect(joining(", "));
    }

    /** What the values of a string column need before they can be used. */
    List<Transform> cleanup(String name, Notes notes) {
        ValueProfile values = values();
        List<Transform> transforms = new ArrayList<>();
        if (values.holdsNul()) {
            transforms.add(Transform.STRIP_NUL);
            notes.about(name, "It holds byte 0, which PostgreSQL cannot store, so stripNul removes that");
        }
        if (values.isPadded()) {
            transforms.addAll(List.of(Transform.TRIM, Transform.EMPTY_TO_NULL));
            notes.about(
                    name,
                    "Most values have spaces around them, so they are trimmed. Quotes after a space stay as text");
        }
        return transforms;
    }

    /** Writers make up a type for a column of nothing but nulls, so that counts only if nothing else does. */
    private Set<ColumnType> storedTypes() {
        boolean hasValues =
                samples.stream().anyMatch(sample -> !sample.profile().isEmpty());
        Set<ColumnType> types = EnumSet.noneOf(ColumnType.class);
        for (SampledColumn sample : samples) {
            ColumnType type = sample.storedType();
            boolean isMadeUp = sample.profile().isEmpty()
                    && (type == ColumnType.STRING
                            || (hasValues
                                    && sample.holdsOnlyNulls()
                                    && sample.fingerprints().findAny().isPresent()));
            if (type != null && !isMadeUp) {
                types.add(type);
            }
        }
        return types;
    }

    /** Inference never proposes JSON or binary for text, nor a boolean for 0 and 1. */
    private static boolean isSpelledAsText(ColumnType stored, ColumnType inferred) {
        return stored == ColumnType.JSON
                || stored == ColumnType.BINARY
                || (stored == ColumnType.BOOLEAN && inferred == ColumnType.INTEGER);
    }
}
