package dev.highwater.format.avro;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.LogicalField;
import dev.highwater.format.NestedFields;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.RowFinisher;
import dev.highwater.format.RowSelection;
import dev.highwater.format.RowSink;
import dev.highwater.format.typed.TypedField;
import dev.highwater.format.typed.TypedRows;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.FileHabits;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An Avro file, whose blocks stream in one after another, and are unpacked and decoded by the threads that take them. */
final class AvroFile implements OpenFile {

    private final ReadRequest request;
    private final AvroContainer container;
    private final AvroCodec codec;
    private final AvroType root;
    private final @Nullable AvroView view;
    private final List<String> names;
    private final List<AvroField> offered;
    private final ColumnMatching matching;
    private final List<AvroColumn.Binding> bindings = new ArrayList<>();
    private final FileHabits habits;

    /** The memory of parts that nobody has begun to read, which must not be lost if nobody does. */
    private final Set<AvroMemory> unread = ConcurrentHashMap.newKeySet();

    private volatile boolean closed;
    private long bytesHandedOut;

    private AvroFile(ReadRequest request, AvroContainer container, @Nullable AvroView view) {
        this.request = request;
        this.view = view;
        this.container = container;
        codec = container.codec();
        root = container.parseSchema(view);
        AvroField record = AvroField.root(root);
        Map<String, AvroField> fields = NestedFields.within(record, "", request.file(), request.limits());
        fields.putAll(NestedFields.offered(request, record));
        names = List.copyOf(fields.keySet());
        offered = List.copyOf(fields.values());
        // A file of nothing but tombstones names no field, and has no row.
        matching = record.isAlwaysNull() ? ColumnMatching.attempt(request, names) : NestedFields.match(request, names);
        for (int slot = 0; slot < request.columns().size(); slot++) {
            int index = matching.fieldOf(slot);
            if (index != ColumnMatching.ABSENT) {
                TypedField bound = new TypedField(request, slot, index, names.get(index), view != null);
                bindings.add(new AvroColumn.Binding(bound, offered.get(index)));
            }
        }
        habits = new FileHabits(request.columns(), this::survey);
    }

    static AvroFile open(ReadRequest request, @Nullable AvroView view) {
        AvroContainer container = AvroContainer.open(request);
        try {
            return new AvroFile(request, container, view);
        } catch (RuntimeException | Error e) {
            container.close();
            throw e;
        }
    }

    @Override
    public List<UndeclaredColumn> undeclaredColumns() {
        return matching.undeclaredColumns(this::typeOf);
    }

    @Override
    public List<String> ambiguousBinaries() {
        return habits.ambiguousBinaries();
    }

    @Override
    public OptionalLong recordCount() {
        return view == null ? OptionalLong.empty() : view.records();
    }

    @Override
    public synchronized @Nullable Part nextPart() {
        if (container.position() >= request.file().size()) {
            if (view != null) {
                view.records().ifPresent(committed -> request.requireRecords(container.records(), committed));
            }
            return null;
        }
        AvroMemory memory = new AvroMemory(request, ReadingMemory.HEAP.claim());
        List<AvroContainer.Block> blocks;
        try {
            blocks = container.nextBlocks(memory);
        } catch (RuntimeException | Error e) {
            memory.close();
            throw e;
        }
        unread.add(memory);
        if (closed) {
            releaseUnread();
        }
        long bytes = container.position() - bytesHandedOut;
        bytesHandedOut += bytes;
        return new BlocksPart(blocks, bytes, memory);
    }

    @Override
    public void close() {
        closed = true;
        releaseUnread();
        container.close();
    }

    private ColumnType typeOf(int field) {
        return Stream.ofNullable(view)
                .flatMap(shown -> shown.columns().stream())
                .filter(column -> column.name().equals(names.get(field)))
                .map(LogicalField::type)
                .findFirst()
                .orElseGet(offered.get(field)::naturalType);
    }

    private void releaseUnread() {
        for (AvroMemory memory : List.copyOf(unread)) {
            if (unread.remove(memory)) {
                memory.close();
            }
        }
    }

    private void survey(int slot, FileHabits.Observer observer) {
        List<AvroColumn.Binding> surveyed = bindings.stream()
                .filter(binding -> binding.bound().slot() == slot)
                .toList();
        try (AvroContainer again = AvroContainer.open(request)) {
            while (!surveyed.isEmpty() && again.position() < request.file().size()) {
                try (AvroMemory memory = new AvroMemory(request, ReadingMemory.HEAP.claimForSurvey());
                        AvroRecords records = new AvroRecords(request, root, codec, surveyed, memory)) {
                    records.read(
                            again.nextBlocks(memory),
                            number -> show(records.columns().get(0), observer));
                }
            }
        }
    }

    private static void show(AvroColumn column, FileHabits.Observer observer) {
        try {
            column.next();
        } catch (BadValue leftToItsOwnRow) {
            return;
        }
        Row value = column.value();
        if (!value.isNull(0) && column.type().kind().isText()) {
            observer.see(value.buffer(0), value.offset(0), value.length(0));
        }
    }

    private final class BlocksPart implements Part {

        private final long bytes;
        private final AvroMemory memory;
        /** Dropped when they are read, since the caller may keep the part while it waits for memory for the next. */
        private List<AvroContainer.Block> blocks;

        BlocksPart(List<AvroContainer.Block> blocks, long bytes, AvroMemory memory) {
            this.blocks = blocks;
            this.bytes = bytes;
            this.memory = memory;
        }

        @Override
        public long bytes() {
            return bytes;
        }

        @Override
        public void read(RowSink sink) {
            unread.remove(memory);
            try (memory;
                    AvroRecords records = new AvroRecords(request, root, codec, bindings, memory)) {
                List<TypedField> fields =
                        bindings.stream().map(AvroColumn.Binding::bound).toList();
                RowFinisher finisher = new RowFinisher(request, matching, habits, sink);
                TypedRows rows = new TypedRows(fields, records.columns(), finisher, request.limits());
                RowSelection selection = view == null ? RowSelection.ALL : view.rows();
                records.read(
                        blocks.stream()
                                .filter(block -> selection.next(block.firstRecord() - 1)
                                        < block.firstRecord() - 1 + block.records())
                                .toList(),
                        number -> {
                            // Unlike Parquet's, its columns need not be moved past a row.
                            if (selection.of(number - 1) != Operation.IGNORE) {
                                rows.read(number, selection);
                            }
                        });
            } finally {
                blocks = List.of();
            }
        }
    }
}
