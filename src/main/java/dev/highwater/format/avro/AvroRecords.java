package dev.highwater.format.avro;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.value.BadValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Steps through the records of some blocks, with a column for each binding. For one thread. */
final class AvroRecords implements AutoCloseable {

    /** Nothing else bounds the records of a schema whose values take no bytes. */
    private static final int MAX_EMPTY_RECORDS = 1 << 16;

    private final ReadRequest request;
    private final AvroType root;
    private final AvroUnpacker unpacker;
    private final AvroBytes input;
    private final AvroPath path;
    private final List<AvroColumn> columns = new ArrayList<>();
    private final AvroPath.Pass pass;

    AvroRecords(
            ReadRequest request, AvroType root, AvroCodec codec, List<AvroColumn.Binding> bindings, AvroMemory memory) {
        path = new AvroPath(request.table().timeZone().normalized());
        this.request = request;
        this.root = root;
        input = new AvroBytes(request.limits());
        for (AvroColumn.Binding binding : bindings) {
            AvroColumn column = new AvroColumn(binding, input, memory);
            columns.add(column);
            path.add(binding.field().steps(), column);
        }
        pass = path.through(root);
        unpacker = new AvroUnpacker(codec, memory);
    }

    List<AvroColumn> columns() {
        return columns;
    }

    /** @param each is given a record's number, when the next value of each column is that record's */
    void read(List<AvroContainer.Block> blocks, LongConsumer each) {
        for (AvroContainer.Block block : blocks) {
            long number = block.firstRecord();
            try {
                unpacker.unpack(block.stored(), input);
                if (block.records() > Math.max(MAX_EMPTY_RECORDS, input.remaining())) {
                    throw AvroBytes.damage("a block states more records than it has bytes");
                }
                for (; number < block.firstRecord() + block.records(); number++) {
                    read(number, each);
                }
                if (input.remaining() > 0) {
                    throw AvroBytes.damage("a block holds more than the records that it states");
                }
            } catch (BadValue bad) {
                throw request.failure(bad.code(), number, null, bad.fault());
            }
        }
    }

    @Override
    public void close() {
        unpacker.close();
    }

    private void read(long number, LongConsumer each) {
        if (isNull()) {
            return;
        }
        path.forget();
        pass.over(input);
        int end = input.position();
        each.accept(number);
        input.moveTo(end);
    }

    /** Moves past a null in place of a record, which is how Kafka's tombstones are written. */
    private boolean isNull() {
        int start = input.position();
        AvroType type = root instanceof AvroType.Union union ? union.readBranch(input) : root;
        if (type instanceof AvroType.Null) {
            return true;
        }
        input.moveTo(start);
        return false;
    }
}
