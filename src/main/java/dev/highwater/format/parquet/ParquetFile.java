package dev.highwater.format.parquet;

import static java.util.stream.Collectors.toSet;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.NestedFields;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.RowFinisher;
import dev.highwater.format.RowSelection;
import dev.highwater.format.RowSink;
import dev.highwater.format.typed.FixedValue;
import dev.highwater.format.typed.TypedField;
import dev.highwater.format.typed.TypedRows;
import dev.highwater.format.typed.TypedValues;
import dev.highwater.format.typed.WriterCalendar;
import dev.highwater.format.value.FileHabits;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Policies;
import dev.highwater.model.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Parquet file, with a part for each row group. It holds no channel: each part opens and closes its own. */
final class ParquetFile implements OpenFile {

    /** Copying a slice of rows decodes all before it, so slices grow fast. The first is small, for those who want a sample. */
    private static final long FIRST_SLICE_ROWS = 4096;

    private static final long SLICE_GROWTH = 32;

    private final ReadRequest request;
    private final long memoryLimit;
    private final ParquetBytes bytes;
    private final WriterCalendar calendar;
    private final List<ParquetOffer.Named> offers;
    private final RowSelection selection;
    private final ColumnMatching matching;
    private final List<ParquetField> fields = new ArrayList<>();
    private final Map<Integer, ParquetOffer.Constant> constantsBySlot = new TreeMap<>();
    private final Map<TypedField, FixedValue> fixedValues = new LinkedHashMap<>();
    private final List<ParquetFooter.Group> groups;
    private final long rowCount;
    private final FileHabits habits;
    /** Whether the columns of a row group have not fitted into memory side by side. */
    private volatile boolean isTooWide;

    private int nextGroup;
    private long rowsHandedOut;

    private ParquetFile(
            ReadRequest request,
            ParquetBytes bytes,
            ParquetFooter footer,
            @Nullable ParquetView view,
            long memoryLimit) {
        this.request = request;
        this.memoryLimit = memoryLimit;
        this.bytes = bytes;
        calendar = footer.calendar();
        offers = (view == null
                        ? ParquetOffer.Root.of(footer, request.limits())
                        : view.offers(bytes, footer.columns(), request.limits()))
                .offeredTo(request);
        selection = view == null ? RowSelection.ALL : view.rows();
        List<String> names = offers.stream().map(ParquetOffer.Named::name).toList();
        matching = NestedFields.match(request, names);
        groups = footer.groups();
        rowCount = groups.stream().mapToLong(ParquetFooter.Group::rows).sum();
        habits = new FileHabits(request.columns(), this::survey);
        // Without rows a writer has nothing to infer types from, and a wrong one loses nothing.
        for (int slot = 0; rowCount > 0 && slot < request.columns().size(); slot++) {
            int column = matching.fieldOf(slot);
            ParquetOffer offer =
                    column == ColumnMatching.ABSENT ? null : offers.get(column).offer();
            if (offer instanceof ParquetOffer.Stored stored) {
                fields.add(ParquetField.bind(request, slot, column, names.get(column), stored));
            } else if (offer instanceof ParquetOffer.Constant constant) {
                constantsBySlot.put(slot, constant);
            } else if (offer instanceof ParquetOffer.Fixed fixed) {
                fixedValues.put(new TypedField(request, slot, column, names.get(column), true), fixed.value());
            }
        }
    }

    static ParquetFile open(ReadRequest request, @Nullable ParquetView view) {
        return open(request, view, ReadingMemory.limitOfReader(request.limits()));
    }

    /** @param memoryLimit in bytes, for each row group */
    static ParquetFile open(ReadRequest request, @Nullable ParquetView view, long memoryLimit) {
        try (ParquetBytes bytes = new ParquetBytes(request.storage(), request.file())) {
            ParquetFooter footer = ParquetFooter.read(bytes, request.limits());
            return new ParquetFile(request, bytes.fork(), footer, view, memoryLimit);
        }
    }

    @Override
    public List<String> ambiguousBinaries() {
        return habits.ambiguousBinaries();
    }

    /** A table that adds new columns is not offered one that would fail it. */
    @Override
    public List<UndeclaredColumn> undeclaredColumns() {
        List<UndeclaredColumn> undeclared =
                matching.undeclaredColumns(field -> offers.get(field).offer().type());
        if (undeclared.isEmpty() || request.table().policies().onNewColumn() != Policies.OnNewColumn.ADD) {
            return undeclared;
        }
        Set<String> unreadable = offers.stream()
                .filter(named -> !named.offer().isReadable())
                .map(ParquetOffer.Named::name)
                .collect(toSet());
        return undeclared.stream()
                .filter(column -> !unreadable.contains(column.name()))
                .toList();
    }

    @Override
    public OptionalLong recordCount() {
        return OptionalLong.of(rowCount);
    }

    @Override
    public synchronized @Nullable Part nextPart() {
        if (nextGroup == groups.size()) {
            return null;
        }
        ParquetFooter.Group group = groups.get(nextGroup++);
        long before = rowsHandedOut;
        rowsHandedOut += group.rows();
        return new GroupPart(group, before);
    }

    @Override
    public void close() {}

    private long shareOf(long rows) {
        return Math.round(bytes.size() * ((double) rows / rowCount));
    }

    private ParquetRowGroup open(ParquetFooter.Group group, int chunks, ReadingMemory.Claim claim) {
        ParquetTimes times = new ParquetTimes(request.table().timeZone().normalized(), calendar);
        return new ParquetRowGroup(bytes.fork(), group, chunks, times, memoryLimit, claim);
    }

    private void survey(int slot, FileHabits.Observer observer) {
        ParquetField field = fields.stream()
                .filter(each -> each.bound().slot() == slot)
                .findFirst()
                .orElse(null);
        if (field == null || !field.layout().kind().isText()) {
            return;
        }
        for (ParquetFooter.Group group : groups) {
            try (ParquetRowGroup open = open(group, field.leaves().size(), ReadingMemory.HEAP.claimForSurvey())) {
                TypedValues column = open.open(field);
                Row value = column.value();
                for (long row = 0; row < group.rows(); row++) {
                    column.next();
                    if (!value.isNull(0)) {
                        observer.see(value.buffer(0), value.offset(0), value.length(0));
                    }
                }
            }
        }
    }

    /** Reads its columns side by side. If they turn out not to fit into memory, it goes on from copies of them. */
    private final class GroupPart implements Part {

        private final ParquetFooter.Group group;
        private final long rowsBefore;
        private long rowsDone;

        GroupPart(ParquetFooter.Group group, long rowsBefore) {
            this.group = group;
            this.rowsBefore = rowsBefore;
        }

        @Override
        public long bytes() {
            return shareOf(rowsBefore + group.rows()) - shareOf(rowsBefore);
        }

        @Override
        public void read(RowSink sink) {
            if (!isTooWide && !isDone()) {
                readSideBySide(sink);
            }
            while (rowsDone < group.rows() && !isDone()) {
                readSlice(Math.min(group.rows(), Math.max(FIRST_SLICE_ROWS, rowsDone * SLICE_GROWTH)), sink);
            }
        }

        /** Whether none of its remaining rows is wanted. */
        private boolean isDone() {
            return selection.next(rowsBefore + rowsDone) >= rowsBefore + group.rows();
        }

        private void readSideBySide(RowSink sink) {
            int chunks =
                    fields.stream().mapToInt(field -> field.leaves().size()).sum();
            try (ParquetRowGroup open = open(group, chunks, ReadingMemory.HEAP.claim())) {
                try {
                    readUpTo(group.rows(), open::open, sink);
                } catch (HighwaterException e) {
                    if (!open.isOutOfMemory() || chunks < 2) {
                        throw e;
                    }
                    isTooWide = true;
                }
            }
        }

        private void readSlice(long end, RowSink sink) {
            long start = rowsDone;
            try (ParquetRowGroup open = open(group, 1, ReadingMemory.HEAP.claim());
                    ParquetSpill spill = new ParquetSpill(bytes)) {
                readUpTo(end, field -> open.openCopy(field, spill, start, end), sink);
            }
        }

        private void readUpTo(long end, Function<ParquetField, TypedValues> open, RowSink sink) {
            RowFinisher finisher = new RowFinisher(request, matching, habits, sink);
            constantsBySlot.forEach((slot, constant) -> finisher.setInEveryRow(slot, constant.text()));
            TypedRows rows = new TypedRows(
                    Stream.concat(fields.stream().map(ParquetField::bound), fixedValues.keySet().stream())
                            .toList(),
                    Stream.concat(
                                    fields.stream().map(open),
                                    fixedValues.entrySet().stream()
                                            .map(fixed -> fixed.getKey().inEveryRow(fixed.getValue())))
                            .toList(),
                    finisher,
                    request.limits());
            while (rowsDone < end) {
                long unwanted = selection.next(rowsBefore + rowsDone) - rowsBefore - rowsDone;
                if (unwanted == 0) {
                    rows.read(rowsBefore + rowsDone + 1, selection);
                    rowsDone++;
                } else if (unwanted < end - rowsDone) {
                    rows.skip(rowsBefore + rowsDone + 1, unwanted);
                    rowsDone += unwanted;
                } else {
                    rowsDone = end;
                    return;
                }
            }
            rows.requireEnd();
        }
    }
}
