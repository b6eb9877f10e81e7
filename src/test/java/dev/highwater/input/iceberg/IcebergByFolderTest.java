package dev.highwater.input.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;

import dev.highwater.testing.IcebergWriter;
import dev.highwater.testing.ServiceTest;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import tools.jackson.databind.JsonNode;

/** The service with an Iceberg table in the folder {@code t}, which usually has the long {@code id} and the string {@code v}. */
abstract class IcebergByFolderTest extends ServiceTest {

    static final Schema SCHEMA =
            new Schema(optional(1, "id", Types.LongType.get()), optional(2, "v", Types.StringType.get()));

    static final String LOCATION = "s3://lake/warehouse/t";
    static final String BY_FOLDER = "input: {type: 'iceberg', root: 't'}, lastUpdated: null";
    static final String ID_AND_V = "{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}";
    static final String KEYLESS = "primaryKey: null";

    IcebergWriter iceberg;

    void create(UnaryOperator<IcebergWriter.Builder> options) {
        create(SCHEMA, options);
    }

    void create(Schema columns, UnaryOperator<IcebergWriter.Builder> options) {
        iceberg = options.apply(IcebergWriter.in(lake.resolve("t")).location(LOCATION))
                .create(columns);
    }

    /** The usual fields of the definition, and these in place of some. */
    void follow(String fields) {
        define(BY_FOLDER + ", columns: [" + ID_AND_V + "]" + (fields.isEmpty() ? "" : ", " + fields));
    }

    JsonNode load(String fields) {
        follow(fields);
        return refresh();
    }

    /** Commits one file of rows such as {@code 1=a}. */
    DataFile append(String... rows) {
        return iceberg.append(records(rows)).get(0);
    }

    List<Record> records(String... rows) {
        return Stream.of(rows)
                .map(row -> row.split("=", -1))
                .map(row -> iceberg.row(row[0].isEmpty() ? null : Long.valueOf(row[0]), row[1]))
                .toList();
    }

    String failing(String code) {
        return failure(code, "").path("message").stringValue();
    }
}
