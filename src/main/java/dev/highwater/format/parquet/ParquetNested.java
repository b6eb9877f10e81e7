package dev.highwater.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.RowFinisher;
import dev.highwater.format.parquet.ParquetLayout.Pick;
import dev.highwater.format.typed.JsonBuffer;
import dev.highwater.format.typed.StoredKind;
import dev.highwater.format.typed.StoredType;
import dev.highwater.format.typed.TypedField;
import dev.highwater.format.typed.TypedValues;
import dev.highwater.format.value.BadValue;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.Pointers;
import dev.highwater.model.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of a field that is not one entry of one leaf in each row: it has parts, or lies within a list or a map. */
final class ParquetNested implements TypedValues {

    /**
     * @param key in the map, as UTF-8
     * @param first the first cursor that has entries at this level; in a map, that of its keys
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Level(Pick pick, int index, byte[] key, int first) {}

    private final List<Level> levels = new ArrayList<>();
    private final ParquetCursor[] cursors;
    private final int firstOwn;
    private final ParquetPageBudget budget;
    private final @Nullable ParquetAssembler assembler;
    private final int definedAt;

    /** Of a member that is not stored, for which the cursors only tell whether its struct is null. */
    private final @Nullable Row fixed;

    private final StoredType type;
    private final Row value;
    private final Limits limits;
    private long skipped;
    private byte[] copied = {};
    private @Nullable BadValue fault;

    ParquetNested(TypedField field, ParquetLayout layout, List<ParquetCursor> cursors, ParquetPageBudget budget) {
        this.cursors = cursors.toArray(ParquetCursor[]::new);
        this.budget = budget;
        limits = field.request().limits();
        int maps = 0;
        for (Pick pick : layout.picks()) {
            levels.add(new Level(pick, Pointers.index(pick.step()), pick.step().getBytes(UTF_8), maps));
            maps += pick.keys() == null ? 0 : 1;
        }
        firstOwn = maps;
        type = layout.type();
        value = type.newValue();
        assembler = type.kind() == StoredKind.NESTED
                ? new ParquetAssembler(field, layout.shape(), cursors.subList(firstOwn, cursors.size()), budget)
                : null;
        definedAt = layout.shape().span().definedAt();
        fixed = layout.shape() instanceof ParquetShape.Fixed member
                ? field.inEveryRow(member.value()).value()
                : null;
        cursors.forEach(ParquetCursor::next);
    }

    @Override
    public void next() {
        for (ParquetCursor cursor : cursors) {
            if (cursor.repetition() != 0) {
                throw cursor.mismatch();
            }
        }
        fault = null;
        skipped = 0;
        value.setNull(0);
        descend(0);
        if (fault != null) {
            throw fault;
        }
    }

    @Override
    public Row value() {
        return value;
    }

    @Override
    public StoredType type() {
        return type;
    }

    @Override
    public void requireEnd() {
        for (ParquetCursor cursor : cursors) {
            if (!cursor.isPastEnd()) {
                throw cursor.mismatch();
            }
        }
    }

    /** Of entries with one key the last counts, as in the map's JSON. */
    private void descend(int depth) {
        if (depth == levels.size()) {
            take();
            return;
        }
        Level level = levels.get(depth);
        ParquetShape.Entries entries = level.pick().entries();
        ParquetCursor own = cursors[firstOwn];
        if (own.definition() < entries.definedAt()) {
            skip(level.first(), entries.repeatedAt());
            return;
        }
        boolean isMap = level.pick().keys() != null;
        long index = 0;
        do {
            if (isMap ? takesKey(cursors[level.first()], level.key()) : index++ == level.index()) {
                descend(depth + 1);
            } else {
                skip(level.first() + (isMap ? 1 : 0), entries.repeatedAt());
            }
        } while (own.repetition() == entries.repeatedAt());
    }

    /** Moves past the key, and answers whether it is this one. */
    private static boolean takesKey(ParquetCursor keys, byte[] wanted) {
        keys.requireEntry();
        Row key = keys.value();
        StoredKind kind = keys.type().kind();
        boolean same = !key.isNull(0)
                && (kind.isText()
                        ? Arrays.equals(
                                key.buffer(0), key.offset(0), key.offset(0) + key.length(0), wanted, 0, wanted.length)
                        : Arrays.equals(JsonBuffer.spell(kind, key).getBytes(UTF_8), wanted));
        keys.next();
        return same;
    }

    /** Moves the cursors from this one on past an entry, with all that is repeated within it. */
    private void skip(int first, int repeatedAt) {
        for (int i = first; i < cursors.length; i++) {
            cursors[i].requireEntry();
            do {
                // A few bytes of a page can stand for billions of entries.
                if (++skipped > limits.maxRecordBytes()) {
                    throw new BadValue(ErrorCode.LIMIT_EXCEEDED, RowFinisher.recordTooLong(limits));
                }
                cursors[i].next();
            } while (cursors[i].repetition() > repeatedAt);
        }
    }

    private void take() {
        if (assembler != null) {
            fault = assembler.read(value);
            return;
        }
        ParquetCursor own = cursors[firstOwn];
        if (fixed != null) {
            if (own.definition() >= definedAt) {
                value.copy(0, fixed, 0);
            }
            skip(
                    firstOwn,
                    levels.isEmpty()
                            ? 0
                            : levels.get(levels.size() - 1).pick().entries().repeatedAt());
            return;
        }
        own.requireEntry();
        Row entry = own.value();
        value.copy(0, entry, 0);
        if (!entry.isNull(0) && entry.buffer(0).length > 0) {
            // The cursor moves on, perhaps to a page in the same buffer.
            copied = budget.grow(copied, entry.length(0));
            System.arraycopy(entry.buffer(0), entry.offset(0), copied, 0, entry.length(0));
            value.setBytes(0, copied, 0, entry.length(0));
        }
        own.next();
    }
}
