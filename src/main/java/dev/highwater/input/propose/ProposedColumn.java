package dev.highwater.input.propose;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.format.infer.TypeGuess;
import dev.highwater.format.infer.ValueProfile;
import dev.highwater.model.ColumnType;
import dev.highwater.model.StoreAs;
import dev.highwater.model.Transform;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column of the files as discovery would declare it.
 *
 * @param identity what {@link SampledFile}s know it by
 * @param sourceName null in files without a header
 * @param asText the type of its values whatever their files call them, which a key or lastUpdated may need
 */
public record ProposedColumn(
        String identity,
        String name,
        @Nullable String sourceName,
        TypeGuess guess,
        TypeGuess asText,
        boolean optional,
        List<Transform> transforms,
        ValueProfile values,
        @Nullable StoreAs storeAs) {

    /** Twice what an unsigned 64-bit number needs, and the most that usual writers give a decimal. */
    private static final int PRECISION_OF_KEY = 38;

    public ColumnType type() {
        return guess.type();
    }

    /** So can whole numbers that a file calls decimals or floats, as unsigned ones are and those that pandas saved. */
    public boolean canBeKey() {
        return type().canBeKey() || (isFractional() && values.isWhole());
    }

    boolean isFractional() {
        return type() == ColumnType.DECIMAL || type() == ColumnType.DOUBLE;
    }

    /** What reads its values as times, if they are: also dates, and strings or digits that spell times. */
    Optional<TypeGuess> asTime() {
        return Stream.of(guess, asText)
                .filter(each -> each.meantType().isTemporal())
                .filter(each -> each.equals(guess) || type() == ColumnType.STRING || type().isNumber())
                .findFirst();
    }

    /** Present if it holds dates whose order of day and month is not known. */
    public Optional<TypeGuess.OpenDates> openDates() {
        return asTime().map(TypeGuess::openDates);
    }

    public ProposedColumn asKey() {
        if (!isFractional()) {
            return this;
        }
        return with(
                values.numbers().fitsLong()
                        ? TypeGuess.unsure(
                                ColumnType.INTEGER,
                                "Not every file has it as an integer, but its sampled values are whole. For those of"
                                        + " over 18 digits, make it a decimal with the precision " + PRECISION_OF_KEY)
                        : TypeGuess.sure(ColumnType.DECIMAL));
    }

    public ProposedColumn asLastUpdated() {
        TypeGuess time = asTime().orElseThrow();
        return with(
                new TypeGuess(ColumnType.DATETIME, time.datePattern(), time.openDates() == null ? time.doubt() : null));
    }

    public ProposedColumn asOptional() {
        return new ProposedColumn(identity, name, sourceName, guess, asText, true, transforms, values, storeAs);
    }

    ColumnDefinition definition(boolean isKey) {
        return new ColumnDefinition(
                name,
                type(),
                isKey && type() == ColumnType.DECIMAL ? PRECISION_OF_KEY : null,
                null,
                name.equals(sourceName) ? null : sourceName,
                null,
                guess.datePattern(),
                null,
                optional ? true : null,
                null,
                transforms.isEmpty() ? null : transforms,
                null,
                storeAs != null && storeAs.holds(type()) ? storeAs.spelling() : null,
                null);
    }

    public ProposedColumn with(TypeGuess other) {
        return new ProposedColumn(identity, name, sourceName, other, asText, optional, transforms, values, storeAs);
    }
}
