package dev.highwater.definition;

import dev.highwater.format.value.Literals;
import dev.highwater.model.Column;
import dev.highwater.model.Key;
import dev.highwater.model.KeyDigest;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A key as users name it: a text for each of its columns, in the standard spelling. No fault quotes it. */
public record KeyDefinition(List<String> texts) {

    public static KeyDefinition of(List<JsonNode> values, String field, Violations violations) {
        return new KeyDefinition(Fields.each(values, field, (value, place) -> Fields.scalar(value, place, violations)));
    }

    /** Empty if it is no key of this table. */
    public Optional<Key> resolve(TableSpec table, String field, Violations violations) {
        List<Column> columns = table.keyColumns();
        if (texts.size() != columns.size()) {
            violations.add(
                    field,
                    "must have one value for each column of the primary key, in this order: "
                            + String.join(", ", table.primaryKey()));
            return Optional.empty();
        }
        List<String> values = new ArrayList<>();
        KeyDigest digest = new KeyDigest();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Optional<String> fault = faultOf(column, texts.get(i));
            if (fault.isPresent()) {
                violations.add(field, "for column %s %s".formatted(column.name(), fault.get()));
                return Optional.empty();
            }
            values.add(Literals.canonical(column, texts.get(i)));
            digest.add(Literals.operand(column, texts.get(i)), 0);
        }
        return Optional.of(new Key(values, digest.value()));
    }

    private static Optional<String> faultOf(Column column, String text) {
        return text.isEmpty()
                ? Optional.of("is empty")
                : Literals.faultOfOperand(column, text).or(() -> misfit(column, Literals.operand(column, text)));
    }

    /** PostgreSQL would round or cut such a value to another key. */
    private static Optional<String> misfit(Column column, Row value) {
        Column.Digits digits = column.digits();
        if (digits == null || value.decimal(0).signum() == 0) {
            return Literals.misfitOf(column, value);
        }
        BigDecimal number = value.decimal(0).stripTrailingZeros();
        return number.scale() > digits.scale()
                        || number.precision() - number.scale() > digits.precision() - digits.scale()
                ? Optional.of("has more digits than the column holds")
                : Optional.empty();
    }
}
