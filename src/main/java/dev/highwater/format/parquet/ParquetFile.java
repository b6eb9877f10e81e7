package dev.highwater.format.parquet;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.RowFinisher;
import dev.highwater.format.RowSink;
import dev.highwater.format.value.FileHabits;
import dev.highwater.model.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A Parquet file, with a part for each row group. It holds no channel: each part opens and closes its own. */
final class ParquetFile implements OpenFile {

    private final ReadRequest request;
    private final ParquetBytes bytes;
    private final ParquetCalendar calendar;
    private final List<ParquetOffer> offers;
    private final LongPredicate isDeleted;
    private final ColumnMatching matching;
    private final List<ParquetField> fields = new ArrayList<>();
    private final Map<Integer, ParquetOffer.Constant> constantsBySlot = new TreeMap<>();
    private final List<ParquetFooter.Group> groups;
    private final long rowCount;
    private final FileHabits habits;
    private int nextGroup;
    private long rowsHandedOut;

    private ParquetFile(ReadRequest request, ParquetBytes bytes, ParquetFooter footer, @Nullable ParquetView view) {
        this.request = request;
        this.bytes = bytes;
        calendar = footer.calendar();
        offers = view == null
                ? footer.columns().stream().map(ParquetOffer::asStored).toList()
                : view.offers(bytes, footer.columns());
        isDeleted = view == null ? ParquetView.NONE_DELETED : view.isDeleted();
        List<String> names = offers.stream().map(ParquetOffer::name).toList();
        matching = bytes.size() == 0 ? ColumnMatching.attempt(request, names) : ColumnMatching.of(request, names);
        groups = footer.groups();
        rowCount = groups.stream().mapToLong(ParquetFooter.Group::rows).sum();
        habits = new FileHabits(request.columns(), this::survey);
        // Without rows a writer has nothing to infer types from, and a wrong one loses nothing.
        for (int slot = 0; rowCount > 0 && slot < request.columns().size(); slot++) {
            int column = matching.fieldOf(slot);
            ParquetOffer offer = column == ColumnMatching.ABSENT ? null : offers.get(column);
            if (offer instanceof ParquetOffer.Stored stored) {
                fields.add(ParquetField.bind(request, slot, stored));
            } else if (offer instanceof ParquetOffer.Constant constant) {
                constantsBySlot.put(slot, constant);
            }
        }
    }

    static ParquetFile open(ReadRequest request, @Nullable ParquetView view) {
        try (ParquetBytes bytes = new ParquetBytes(request.storage(), request.file())) {
            ParquetFooter footer = ParquetFooter.read(bytes, request.limits());
            return new ParquetFile(request, bytes.fork(), footer, view);
        }
    }

    @Override
    public List<String> ambiguousBinaries() {
        return habits.ambiguousBinaries();
    }

    @Override
    public List<UndeclaredColumn> undeclaredColumns() {
        return matching.undeclaredColumns(field -> offers.get(field).type());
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
        return new Part() {
            @Override
            public long bytes() {
                return shareOf(before + group.rows()) - shareOf(before);
            }

            @Override
            public void read(RowSink sink) {
                RowFinisher finisher = new RowFinisher(request, matching, habits, sink);
                constantsBySlot.forEach((slot, constant) -> finisher.setInEveryRow(slot, constant.text()));
                try (ParquetRowGroup open = open(group, fields, ReadingMemory.HEAP.claim())) {
                    new ParquetRows(open, fields, finisher, request.limits()).read(before + 1, group.rows(), isDeleted);
                }
            }
        };
    }

    @Override
    public void close() {}

    private long shareOf(long rows) {
        return Math.round(bytes.size() * ((double) rows / rowCount));
    }

    private ParquetRowGroup open(ParquetFooter.Group group, List<ParquetField> read, ReadingMemory.Claim claim) {
        int chunks = read.stream().mapToInt(field -> field.source().leafCount()).sum();
        ParquetTimes times = new ParquetTimes(request.table().timeZone().normalized(), calendar);
        return new ParquetRowGroup(bytes.fork(), group, chunks, times, request.limits(), claim);
    }

    private void survey(int slot, FileHabits.Observer observer) {
        ParquetField field =
                fields.stream().filter(each -> each.slot() == slot).findFirst().orElse(null);
        if (field == null || !field.source().kind().isText()) {
            return;
        }
        for (ParquetFooter.Group group : groups) {
            try (ParquetRowGroup open = open(group, List.of(field), ReadingMemory.HEAP.claimForSurvey())) {
                ParquetValues column = open.open(field);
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
}
