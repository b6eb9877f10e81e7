package dev.highwater.format.avro;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.format.UndefinedFile;
import dev.highwater.model.CsvDialect;
import java.util.List;

/** Goes through a file ahead of the Avro library's reader, which allocates whatever it announces and overlooks a cut. */
public final class AvroAudit {

    private AvroAudit() {}

    /** Fails the file unless all of its records can be decoded within the limits, and counts them. */
    public static long check(UndefinedFile source) {
        ReadRequest request = source.request(CsvDialect.DEFAULT, List.of());
        try (AvroContainer container = AvroContainer.open(request)) {
            AvroType root = container.parseSchema();
            while (container.position() < request.file().size()) {
                try (AvroMemory memory = new AvroMemory(request, ReadingMemory.HEAP.claim());
                        AvroRecords records = new AvroRecords(request, root, container.codec(), List.of(), memory)) {
                    records.read(container.nextBlocks(memory), number -> {});
                }
            }
            return container.records();
        }
    }
}
