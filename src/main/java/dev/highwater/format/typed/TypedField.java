package dev.highwater.format.typed;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowFinisher;
import dev.highwater.format.connect.ConnectColumn;
import dev.highwater.format.connect.ConnectType;
import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Transform;
import java.time.ZoneId;
import java.util.function.LongConsumer;

/**
 * A field of the file, bound to the declared column that it fills. Nulls fit any type, so a type that does not fit fails
 * the file only with its first value.
 *
 * @param slot the declared column's index
 * @param index the field's among those that the file offers
 * @param name under which the file offers it
 * @param hasTableSchema whether a table format's schema gives it the same type in every file
 */
public record TypedField(ReadRequest request, int slot, int index, String name, boolean hasTableSchema) {

    public Column declared() {
        return request.columns().get(slot);
    }

    /** Of its local timestamps. */
    public ZoneId zone() {
        return declared().zone(request.table().timeZone());
    }

    /** For the JSON of its lists, maps and structs. */
    public JsonBuffer newJson(LongConsumer room) {
        return new JsonBuffer(request.limits(), declared().transforms().contains(Transform.STRIP_NUL), room);
    }

    public TypedValues inEveryRow(FixedValue value) {
        return value.inEveryRow(zone());
    }

    public HighwaterException unsupported(String type) {
        return refusal(
                "the file's column holds %s, which is not supported; leave it undeclared, or write it as another type"
                        .formatted(type));
    }

    Conversion newConversion(StoredType type, RowFinisher target) {
        if (type.connect() != null) {
            return connect(type.connect(), new ConnectColumn(request, slot, target));
        }
        Conversion conversion = new Conversions(request, slot, type).choose();
        if (conversion == null) {
            return (value, unused) -> {
                throw misfit(type.kind());
            };
        }
        boolean mustMatchOtherFiles =
                !hasTableSchema && request.table().readForKey().contains(declared());
        return mustMatchOtherFiles ? FloatKeys.checked(type.kind(), declared().type(), conversion) : conversion;
    }

    private static Conversion connect(ConnectType type, ConnectColumn column) {
        return switch (type.stored()) {
            case NUMBER -> (value, target) -> column.setNumber(type, value.longValue(0));
            case TEXT -> (value, target) -> column.setText(type, value.buffer(0), value.offset(0), value.length(0));
            case BYTES, STRUCT ->
                (value, target) -> column.setBytes(type, value.buffer(0), value.offset(0), value.length(0));
        };
    }

    private HighwaterException misfit(StoredKind kind) {
        String otherwise = "";
        if (kind.isNumber() && declared().type().isTemporal()) {
            otherwise = ", or give it a datePattern such as epochSeconds, epochMillis or "
                    + (kind.isNarrowFloat() ? "excelSerial" : "yyyyMMdd");
        }
        return refusal("the file's column has the %s type %s, which cannot be read as %s; declare it as %s%s"
                .formatted(
                        request.table().input().formatOf(request.role()).title(),
                        kind.describe(),
                        declared().type().wireName(),
                        kind.naturalType().wireName(),
                        otherwise));
    }

    private HighwaterException refusal(String reason) {
        return request.failure(ErrorCode.BAD_FILE, null, declared().label(), reason);
    }
}
