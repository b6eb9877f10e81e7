package dev.highwater.format.typed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.value.Decimals;
import dev.highwater.format.value.Moment;
import dev.highwater.model.Row;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.UUID;

/**
 * A value that a table's metadata gives to every row of a file. It is converted as it would be if the file stored it.
 *
 * @param text as {@link Row#text} spells it, but a local timestamp has no zone
 */
public record FixedValue(StoredKind kind, String text) {

    /** The bytes of a string, and any other value as it is. */
    public FixedValue asBytes() {
        return kind == StoredKind.STRING
                ? new FixedValue(StoredKind.BINARY, Base64.getEncoder().encodeToString(text.getBytes(UTF_8)))
                : this;
    }

    /** Reads a local timestamp in this zone. */
    public TypedValues inEveryRow(ZoneId zone) {
        StoredType type = StoredType.of(kind);
        Row value = type.newValue();
        set(value, zone);
        return new Repeated(type, value);
    }

    private void set(Row row, ZoneId zone) {
        switch (kind.naturalType()) {
            case STRING, JSON -> StoredValues.setText(row, text);
            case INTEGER -> row.setLong(0, Long.parseLong(text));
            case BOOLEAN -> row.setLong(0, Boolean.parseBoolean(text) ? 1 : 0);
            case DOUBLE -> row.setDouble(0, Double.parseDouble(text));
            case DECIMAL -> Decimals.set(row, 0, null, new BigDecimal(text));
            case DATE -> row.setLong(0, LocalDate.parse(text).toEpochDay());
            case DATETIME -> setTimestamp(row, zone);
            case GUID -> {
                UUID guid = UUID.fromString(text);
                row.setGuid(0, guid.getMostSignificantBits(), guid.getLeastSignificantBits());
            }
            case BINARY -> {
                byte[] bytes = Base64.getDecoder().decode(text);
                row.setBytes(0, bytes, 0, bytes.length);
            }
        }
    }

    private void setTimestamp(Row row, ZoneId zone) {
        if (text.endsWith("Z")) {
            Instant instant = Instant.parse(text);
            row.setInstant(0, instant.getEpochSecond(), instant.getNano());
        } else {
            Instant local = LocalDateTime.parse(text).toInstant(ZoneOffset.UTC);
            row.setInstant(0, Moment.toEpochSecond(local.getEpochSecond(), zone), local.getNano());
        }
    }

    private record Repeated(StoredType type, Row value) implements TypedValues {

        @Override
        public void next() {}
    }
}
