package dev.highwater.benchmark;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A row of every table in the benchmark, and its columns as each party declares them. */
record Sale(
        long id,
        long customer,
        UUID reference,
        String name,
        String status,
        BigDecimal amount,
        @Nullable Double weight,
        boolean express,
        LocalDate ordered,
        Instant modified) {

    static final String NAMES = "id,customer,reference,name,status,amount,weight,express,ordered,modified";

    static final String SQL_COLUMNS = """
            id bigint, customer bigint, reference uuid, name text, status text, amount numeric(12,2),
            weight double precision, express boolean, ordered date, modified timestamptz""";

    static final String JSON_COLUMNS = """
            [{"name": "id", "type": "integer"}, {"name": "customer", "type": "integer"},
             {"name": "reference", "type": "guid"}, {"name": "name", "type": "string"},
             {"name": "status", "type": "string"}, {"name": "amount", "type": "decimal", "precision": 12, "scale": 2},
             {"name": "weight", "type": "double"}, {"name": "express", "type": "boolean"},
             {"name": "ordered", "type": "date"}, {"name": "modified", "type": "datetime"}]""";

    static final String PARQUET_COLUMNS = """
            required int64 id; optional int64 customer; optional fixed_len_byte_array(16) reference (UUID);
            optional binary name (STRING); optional binary status (STRING); optional int64 amount (DECIMAL(12,2));
            optional double weight; optional boolean express; optional int32 ordered (DATE);
            optional int64 modified (TIMESTAMP(MICROS,true));""";

    static final String AVRO_SCHEMA = """
            {"type": "record", "name": "sale", "fields": [
              {"name": "id", "type": "long"}, {"name": "customer", "type": ["null", "long"]},
              {"name": "reference", "type": ["null", {"type": "string", "logicalType": "uuid"}]},
              {"name": "name", "type": ["null", "string"]}, {"name": "status", "type": ["null", "string"]},
              {"name": "amount", "type": ["null", {"type": "bytes", "logicalType": "decimal", "precision": 12, "scale": 2}]},
              {"name": "weight", "type": ["null", "double"]}, {"name": "express", "type": ["null", "boolean"]},
              {"name": "ordered", "type": ["null", {"type": "int", "logicalType": "date"}]},
              {"name": "modified", "type": ["null", {"type": "long", "logicalType": "timestamp-micros"}]}]}""";

    private static final long SEED = 20_240_501;
    private static final List<String> GIVEN = List.of("Ada", "Bo", "Cy", "Eli", "Ivo", "Kim", "Noa", "Zoë");
    private static final List<String> FAMILY = List.of("Berg", "Cruz", "Ito", "Lind", "Mä", "Ng", "Roy", "Wu");
    private static final List<String> STATUSES = List.of("new", "open", "paid", "sent", "void");
    private static final LocalDate FIRST_ORDERED = LocalDate.of(2020, 1, 1);

    /** The same arguments always give the same row, and another version gives other values. */
    static Sale of(long id, int version, Instant from, Duration within) {
        SplittableRandom random = new SplittableRandom(SEED + ((long) version << 40) + id);
        return new Sale(
                id,
                random.nextInt(100_000),
                new UUID(random.nextLong(), random.nextLong()),
                name(random),
                pick(STATUSES, random),
                BigDecimal.valueOf(random.nextInt(100_000), 2),
                random.nextInt(20) == 0 ? null : random.nextInt(10_000) / 100.0,
                random.nextBoolean(),
                FIRST_ORDERED.plusDays(random.nextInt(1_500)),
                from.plusSeconds(random.nextLong(within.toSeconds())));
    }

    /** One name in ten needs quotes in CSV, and one in a hundred holds quotes and a line break itself. */
    private static String name(SplittableRandom random) {
        String given = pick(GIVEN, random);
        String family = pick(FAMILY, random);
        int percentile = random.nextInt(100);
        if (percentile == 0) {
            return "\"" + given + "\"\n" + family;
        }
        return percentile < 10 ? family + ", " + given : given + " " + family;
    }

    private static String pick(List<String> words, SplittableRandom random) {
        return words.get(random.nextInt(words.size()));
    }

    Sale withName(String other) {
        return new Sale(id, customer, reference, other, status, amount, weight, express, ordered, modified);
    }

    List<Object> values() {
        return Arrays.asList(id, customer, reference, name, status, amount, weight, express, ordered, modified);
    }

    List<Object> avroValues() {
        return Arrays.asList(
                id,
                customer,
                reference.toString(),
                name,
                status,
                ByteBuffer.wrap(amount.unscaledValue().toByteArray()),
                weight,
                express,
                (int) ordered.toEpochDay(),
                modified.getEpochSecond() * 1_000_000);
    }

    ObjectNode toJson() {
        return JsonNodeFactory.instance
                .objectNode()
                .put("id", id)
                .put("customer", customer)
                .put("reference", reference.toString())
                .put("name", name)
                .put("status", status)
                .put("amount", amount)
                .put("weight", weight)
                .put("express", express)
                .put("ordered", ordered.toString())
                .put("modified", modified.toString());
    }

    String toCsv() {
        String quoted = name.contains(",") || name.contains("\"") ? '"' + name.replace("\"", "\"\"") + '"' : name;
        return id + "," + customer + "," + reference + "," + quoted + "," + status + "," + amount + ","
                + (weight == null ? "" : weight) + "," + express + "," + ordered + "," + modified;
    }
}
