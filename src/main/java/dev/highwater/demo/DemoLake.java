package dev.highwater.demo;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.springframework.util.FileSystemUtils;

/** Writes the demo's files. Customers and orders have an export from yesterday, and changes in the three hours that ended last. */
final class DemoLake {

    private static final DateTimeFormatter HOUR_FOLDER = DateTimeFormatter.ofPattern(
                    "'IncrementalData'/yyyy/MM/dd/HH", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private static final int VEHICLES = 4;
    private static final int FLEET_DAYS = 3;

    private static final String CUSTOMER_HEADER = "id,name,city,modified";

    private static final MessageType ORDER = MessageTypeParser.parseMessageType("""
            message orders {
              required int64 id;
              required int64 customer_id;
              required int64 amount (DECIMAL(12, 2));
              required binary status (STRING);
              required int64 modified (TIMESTAMP(MILLIS, true));
            }""");

    private interface Content {
        void writeTo(Path folder) throws IOException;
    }

    private final Path folder;
    private final Path draft;
    private final Instant openHour;
    private final DemoChangeLog products;
    private final DemoSales sales;

    DemoLake(Path folder, Instant now) {
        this.folder = folder;
        this.draft = folder.resolveSibling(".demo-draft");
        this.openHour = now.truncatedTo(ChronoUnit.HOURS);
        this.products = new DemoChangeLog(openHour);
        this.sales = new DemoSales(openHour);
    }

    /** Adds what a lake that is already there lacks, leaves its files as they are, and then answers false. */
    boolean create() throws IOException {
        if (Files.exists(folder)) {
            addIfMissing(folder.resolve(DemoChangeLog.FOLDER), products::write);
            addIfMissing(folder.resolve(DemoSales.FOLDER), sales::write);
            sales.catchUp(folder.resolve(DemoSales.FOLDER), draft);
            return false;
        }
        addIfMissing(folder, lake -> {
            products.write(lake.resolve(DemoChangeLog.FOLDER));
            sales.write(lake.resolve(DemoSales.FOLDER));
            writeCustomers(lake.resolve("customers"));
            writeOrders(lake.resolve("orders"));
            writeFleet(lake.resolve("fleet"));
        });
        return true;
    }

    private void addIfMissing(Path target, Content content) throws IOException {
        if (Files.notExists(target)) {
            FileSystemUtils.deleteRecursively(draft);
            content.writeTo(draft);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** One new customer, and a change to one who has since been deleted and must stay so. The same for a product. */
    void addLateFiles() throws IOException {
        Path file = changes(folder.resolve("customers"), 3).resolve("Upserts/late.csv");
        csv(file, CUSTOMER_HEADER, "7,Gull Point Books,Halifax," + ago(3), "4,Dune Cycles,Utrecht," + ago(3));
        products.addLateFile(folder.resolve(DemoChangeLog.FOLDER));
    }

    private void writeCustomers(Path root) throws IOException {
        csv(
                root.resolve("FullData/customers.csv"),
                CUSTOMER_HEADER,
                "1,Anchor Bakery,Lisbon," + ago(24),
                "2,Breakwater Labs,Bergen," + ago(24),
                "3,\"Cove, Reef & Co\",São Paulo," + ago(24),
                "4,Dune Cycles,Leiden," + ago(24),
                "5,Estuary Foods,," + ago(24));
        csv(
                changes(root, 3).resolve("Upserts/changes.csv"),
                CUSTOMER_HEADER,
                "2,Breakwater Labs,Tromsø," + ago(3),
                "6,Fjord Textiles,Aarhus," + ago(3));
        csv(changes(root, 2).resolve("Deletes/deletes.csv"), "id,modified", "4," + ago(2));
        csv(
                changes(root, 1).resolve("Upserts/changes.csv"),
                CUSTOMER_HEADER,
                "5,Estuary Foods,Cork," + ago(1),
                "2,Breakwater Marine,Tromsø," + ago(1));
    }

    private void writeOrders(Path root) throws IOException {
        parquet(
                root.resolve("FullData/orders.parquet"),
                order(101, 1, 12_050, "shipped", ago(24)),
                order(102, 2, 349_900, "placed", ago(24)),
                order(103, 3, 8_725, "placed", ago(24)));
        parquet(
                changes(root, 2).resolve("Upserts/changes.parquet"),
                order(102, 2, 349_900, "shipped", ago(2)),
                order(104, 6, 56_000, "placed", ago(2)));
        parquet(changes(root, 1).resolve("Upserts/changes.parquet"), order(105, 1, 1_999, "placed", ago(1)));
    }

    private void writeFleet(Path root) throws IOException {
        for (int vehicle = 1; vehicle <= VEHICLES; vehicle++) {
            Random random = new Random(vehicle);
            long metres = 0;
            for (int daysAgo = FLEET_DAYS; daysAgo > 0; daysAgo--) {
                Instant day = ago(24 * daysAgo).truncatedTo(ChronoUnit.DAYS);
                List<String> lines = new ArrayList<>(List.of("at,speed,odometer"));
                int speed = 0;
                for (int minute = 0; minute < 24 * 60; minute++) {
                    speed = Math.max(0, Math.min(110, speed + random.nextInt(-10, 11)));
                    metres += speed * 1000L / 60;
                    lines.add(day.plus(minute, ChronoUnit.MINUTES) + "," + speed + "," + BigDecimal.valueOf(metres, 3));
                }
                csv(root.resolve("vehicle" + vehicle + "_" + LocalDate.ofInstant(day, ZoneOffset.UTC) + ".csv"), lines);
            }
        }
    }

    private Instant ago(int hours) {
        return openHour.minus(hours, ChronoUnit.HOURS);
    }

    private Path changes(Path root, int hoursAgo) {
        return hourFolder(root, ago(hoursAgo));
    }

    static Path hourFolder(Path root, Instant hour) {
        return root.resolve(HOUR_FOLDER.format(hour));
    }

    private static Group order(long id, long customer, long cents, String status, Instant modified) {
        return new SimpleGroup(ORDER)
                .append("id", id)
                .append("customer_id", customer)
                .append("amount", cents)
                .append("status", status)
                .append("modified", modified.toEpochMilli());
    }

    private static void csv(Path file, String... lines) throws IOException {
        csv(file, List.of(lines));
    }

    static void csv(Path file, List<String> lines) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, lines);
    }

    private static void parquet(Path file, Group... orders) throws IOException {
        Files.createDirectories(file.getParent());
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(ORDER)
                .build()) {
            for (Group order : orders) {
                writer.write(order);
            }
        }
    }
}
