package dev.highwater.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A row of the report. */
enum Scenario {
    CSV("First load, CSV", "`COPY` on 2 connections, then the primary key", 0.9),
    PARQUET("First load, Parquet", "`COPY` of the CSV files on 2 connections, then the primary key", 0.9),
    ARROW("First load, CSV", "a script with pyarrow and ADBC, which checks nothing", 1.0),
    JSON("First load, JSON Lines", "from CSV", 1.5),
    AVRO("First load, Avro", "from CSV", 1.2),
    ONE_FILE("The same rows in one file", "in 8 files", 1.5),
    MANY_FILES("The same rows in 10,000 files", "in 8 files", 1.5),
    PARALLELISM("First load with `maxParallelism` 1", "with 2", null),
    FULL_REFRESH("Full refresh that changes nothing", "Highwater's first load", 1.0),
    VERIFY("Verify", "Highwater's first load", 1.0),
    PARTITIONED("First load into 100 day partitions", "`COPY` on 2 connections", 1.25),
    PARTITIONED_FILTER("The same with a filter", "`COPY` on 2 connections", null),
    PARTITIONED_CLUSTER("The same with `clusterBy`", "`COPY` on 2 connections", null),
    COUNTLESS_LOAD("First load of 400,000 files", "of 100,000 files", 4.5),
    COUNTLESS_SCHEDULE(
            "Scheduled refresh of a dated file set with one new file, after 100,000 files", "after 10,000", 1.5),
    REWRITE_DROP("A file of 10 rows is rewritten and drops a key", "the first load of that table", 0.35),
    REWRITE_LARGE("It keeps its keys, in a table ten times as large", "in the usual table", 2.0),
    SHAPED("First load with two computed columns, a hashed one and three checks", "without them", 1.5),
    SHAPED_PATTERN("The same where one of the checks is a pattern", "without them", 1.5),
    S3("First load from the S3 emulator", "from a folder", 1.5),
    LATENCY("1,000 small files from S3 with 30 ms added to each request, 32 at once", "one at a time", 0.125),
    SPARK("First load on Spark", "a plain Spark job through JDBC, then the primary key", 0.5),
    BACKLOG("A backlog of 24 hours", "the upsert script, hour by hour", 0.7),
    CSV_LOG("That backlog as a CSV change log", "as hourly folders", 1.15),
    DEBEZIUM_LOG("That backlog as Debezium JSON", "as hourly folders", 1.6),
    SNAPSHOT("A new snapshot with 1% of its rows changed", "the first load of that table", 1.2),
    HOUR("One hour", "the upsert script's one hour", 2.0),
    LARGE_LOAD("First load of 20,000,000 rows", "of 2,000,000 rows", 12.0),
    LARGE_HOUR("One hour into a table ten times as large", "the same hour into the usual table", 1.5),
    FEED_BACKLOG("A backlog of 24 hours with the change feed", "without it", 1.3),
    HISTORY_BACKLOG("A backlog of 24 hours with history", "without it", 2.0),
    HISTORY_LOAD("First load with history", "without it", 2.0),
    HISTORY_LARGE_HOUR("One hour with history into a table ten times as large", "the same into the usual table", 1.5),
    SCHEDULE("Scheduled refresh with nothing new, after a year of hourly files", "after a week of them", 1.5),
    SCHEDULE_LOG("The same after a year of dated change files", "after a week of them", 1.5),
    STATUS("Status under 50 pollers during a load, 99th percentile", "", 0.25),
    DELTA("A Delta commit that appends 1% of the rows", "the first load of that table", 0.1),
    ICEBERG("First load of an Iceberg table", "of its Parquet files as a file set", 1.15),
    ICEBERG_KEYLESS("The same without a key", "of its Parquet files as a file set", 1.15),
    ICEBERG_APPEND("An Iceberg commit that appends 1% of the rows", "the first load of that table", 0.1),
    ICEBERG_DELETE("An Iceberg commit that deletes 1% of the rows by equality", "the first load of that table", 0.5),
    ICEBERG_DELETE_KEYLESS("The same without a key", "the first load of that table", 0.5),
    ICEBERG_MILLION("An Iceberg commit of 1,000,000 equality deletes", "the first load of that table", null),
    ICEBERG_MILLION_LOAD("First load after those deletes", "before them", null),
    RECOMPUTE_DAYS("Recompute one day of 300", "one day of 30", 1.5),
    RECOMPUTE_SOME("Recompute a day, 5% of its rows changed", "truncate its partition and `COPY` it in", 2.5),
    RECOMPUTE_LARGE("The same for a day of 500,000 rows", "truncate its partition and `COPY` it in", 1.2),
    RECOMPUTE_IN_PLACE("The same where no row changes its line", "truncate its partition and `COPY` it in", 1.2),
    RECOMPUTE_ALL("Recompute a day, every row changed", "truncate its partition and `COPY` it in", null);

    final String work;
    final String baseline;

    /** The most that the ratio may be, or without a baseline the seconds. */
    final @Nullable Double target;

    Scenario(String work, String baseline, @Nullable Double target) {
        this.work = work;
        this.baseline = baseline;
        this.target = target;
    }

    static Scenario named(String name) {
        return Arrays.stream(values())
                .filter(scenario -> scenario.optionName().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no scenario %s. Choose from %s"
                        .formatted(
                                name,
                                Arrays.stream(values())
                                        .map(Scenario::optionName)
                                        .collect(joining(", ")))));
    }

    private String optionName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
