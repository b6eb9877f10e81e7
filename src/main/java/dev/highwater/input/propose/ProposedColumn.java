package dev.highwater.input.propose;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.format.infer.TypeGuess;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Transform;
import java.util.List;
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
        List<Transform> transforms) {

    ColumnType type() {
        return guess.type();
    }

    /** A Parquet decimal without a fraction can be one, as an integer. */
    boolean canBeKey() {
        return type().canBeKey() || (type() == ColumnType.DECIMAL && asText.type() == ColumnType.INTEGER);
    }

    /** So can dates, and Parquet strings that spell times. */
    boolean canBeLastUpdated() {
        return type().isTemporal()
                || (type() == ColumnType.STRING && asText.type().isTemporal());
    }

    public ProposedColumn asKey() {
        return type().canBeKey() ? this : with(TypeGuess.sure(ColumnType.INTEGER));
    }

    public ProposedColumn asLastUpdated() {
        TypeGuess temporal = type().isTemporal() ? guess : asText;
        return with(new TypeGuess(ColumnType.DATETIME, temporal.datePattern(), temporal.doubt()));
    }

    ColumnDefinition definition() {
        return new ColumnDefinition(
                name,
                type(),
                null,
                null,
                name.equals(sourceName) ? null : sourceName,
                null,
                guess.datePattern(),
                null,
                optional ? true : null,
                null,
                transforms.isEmpty() ? null : transforms,
                null);
    }

    private ProposedColumn with(TypeGuess other) {
        return new ProposedColumn(identity, name, sourceName, other, asText, optional, transforms);
    }
}
