package dev.highwater.input.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.highwater.format.LogicalField;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowSelection;
import dev.highwater.format.typed.FixedValue;
import dev.highwater.format.value.Excerpt;
import dev.highwater.input.TableFileAccess;
import dev.highwater.input.TableSchema;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A data file of a snapshot.
 *
 * @param address as its manifest spells it, which is how position deletes name it
 * @param sequence its data sequence number
 * @param partition the values that it has throughout, by an identity transform
 * @param applied if it is to be read for only the rows that differ from then, the deletes with which it was applied
 */
record IcebergFile(
        CommittedFile data,
        String address,
        long sequence,
        TableSchema schema,
        List<PartitionValue> partition,
        List<Deletes> deletes,
        @Nullable List<Deletes> applied)
        implements TableFileAccess {

    record PartitionValue(int fieldId, @Nullable FixedValue value) {}

    /** Stored format: another spelling would make every table read all of its files again. */
    String version() {
        String without =
                deletes.isEmpty() ? "" : " without " + digest(deletes.stream().map(Deletes::identity));
        return versionOfRows() + without;
    }

    /** The same file, for what has changed since an earlier snapshot had it so, unless more than its deletes has. */
    Optional<IcebergFile> since(IcebergFile earlier) {
        return versionOfRows().equals(earlier.versionOfRows()) && address.equals(earlier.address)
                ? Optional.of(new IcebergFile(data, address, sequence, schema, partition, deletes, earlier.deletes))
                : Optional.empty();
    }

    /** Opens the file as its table shows it. */
    @Override
    public OpenFile open(ReadRequest request) {
        schema.unreadableIn(request).ifPresent(column -> {
            throw ErrorCode.ICEBERG_FEATURE_UNSUPPORTED.atLine(
                    data.path(),
                    null,
                    column.name(),
                    "the Iceberg table's column holds the type %s, which is not supported. Leave it undeclared"
                            .formatted(Excerpt.quoted(column.type())));
        });
        ReadRequest stored = request.of(CommittedFile.require(request.storage(), data.path()));
        return data.open(stored, withPartitionValues(schema.columns()), rows(request));
    }

    /** A partition value stands in for a field that is not stored, ahead of a name mapping and of a default. */
    List<LogicalField> withPartitionValues(List<LogicalField> fields) {
        return partition.isEmpty()
                ? fields
                : fields.stream().map(this::withPartitionValue).toList();
    }

    private LogicalField withPartitionValue(LogicalField field) {
        for (PartitionValue each : partition) {
            if (Integer.valueOf(each.fieldId()).equals(field.id())) {
                FixedValue value = each.value();
                return field.orElse(value != null && field.type() == ColumnType.BINARY ? value.asBytes() : value);
            }
        }
        return field.withParts(withPartitionValues(field.parts()));
    }

    private RowSelection rows(ReadRequest request) {
        if (applied == null) {
            RoaringBitmap deleted = deletedBy(deletes, request);
            return deleted.isEmpty()
                    ? RowSelection.ALL
                    : RowSelection.without(position -> deleted.contains((int) position));
        }
        List<Deletes> added = Amendment.lacking(deletes, applied);
        RoaringBitmap now = deletedBy(added, request);
        RoaringBitmap then = deletedBy(Amendment.lacking(applied, deletes), request);
        RoaringBitmap changed = RoaringBitmap.xor(now, then);
        if (!changed.isEmpty()) {
            changed.andNot(deletedBy(Amendment.lacking(deletes, added), request));
        }
        return new Amendment(changed, now);
    }

    private RoaringBitmap deletedBy(List<Deletes> some, ReadRequest request) {
        return DeletedRows.of(request.storage(), request.limits(), this, some);
    }

    private String versionOfRows() {
        String in = partition.isEmpty()
                ? ""
                : " in "
                        + digest(partition.stream()
                                .map(each -> each.fieldId()
                                        + (each.value() == null
                                                ? ""
                                                : "=" + each.value().text())));
        return data.records() + "@" + sequence + in;
    }

    private static UUID digest(Stream<String> texts) {
        return UUID.nameUUIDFromBytes(texts.sorted().collect(joining("\0")).getBytes(UTF_8));
    }
}
