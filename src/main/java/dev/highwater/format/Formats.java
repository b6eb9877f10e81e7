package dev.highwater.format;

import dev.highwater.format.avro.AvroFormat;
import dev.highwater.format.csv.CsvFormat;
import dev.highwater.format.json.JsonFormat;
import dev.highwater.format.parquet.ParquetFormat;
import dev.highwater.model.FileFormat;

/** The one place that knows every format. */
public final class Formats {

    private Formats() {}

    public static Format of(FileFormat format) {
        return switch (format) {
            case CSV -> new CsvFormat();
            case PARQUET -> new ParquetFormat();
            case JSON -> new JsonFormat();
            case AVRO -> new AvroFormat();
        };
    }

    /** Opens the file in the format that its table gives to files of its role. */
    public static OpenFile open(ReadRequest request) {
        return of(request.table().input().formatOf(request.role())).open(request);
    }
}
