package dev.highwater.demo;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/** Writes weeks of a made-up shop's sales in hourly folders: many by day, and few at night and on weekends. */
record DemoSales(Instant openHour) {

    /** Within the lake. */
    static final String FOLDER = "sales";

    private static final int DAYS_WRITTEN = 35;
    private static final int IDS_PER_HOUR = 100;
    private static final int BUSIEST_HOUR = 13;
    private static final int GAP_HOURS = 7;
    private static final String HEADER = "id,customer_id,product,amount,status,modified";
    private static final List<String> PRODUCTS = List.of("Mooring rope", "Tide table", "Brass bell", "Storm lantern");

    /** An export, and the hours since then. Some hours are missing, and one row has a word for its amount. */
    void write(Path root) throws IOException {
        Instant first = firstHour();
        List<String> export = new ArrayList<>(List.of(HEADER));
        hours(first.minus(1, DAYS), first).forEach(hour -> export.addAll(placed(hour, hour, "shipped")));
        DemoLake.csv(root.resolve("FullData/sales.csv"), export);

        Instant gap = today().minus(4, DAYS).plus(4, HOURS);
        List<Instant> missing = hours(gap, gap.plus(GAP_HOURS, HOURS));
        Instant withBadRow = today().minus(1, DAYS).plus(BUSIEST_HOUR, HOURS);
        for (Instant hour : hours(first, openHour)) {
            if (!missing.contains(hour)) {
                List<String> upserts = upserts(hour);
                if (hour.equals(withBadRow)) {
                    upserts.add(id(hour, IDS_PER_HOUR - 1) + ",1,Brass bell,ninety,placed," + hour);
                }
                writeHour(DemoLake.hourFolder(root, hour), hour, upserts);
            }
        }
    }

    /** Adds the hours after the last one that is there. Each appears whole, since a refresh may be under way. */
    void catchUp(Path root, Path draft) throws IOException {
        Instant next = openHour;
        while (next.isAfter(firstHour()) && Files.notExists(DemoLake.hourFolder(root, next.minus(1, HOURS)))) {
            next = next.minus(1, HOURS);
        }
        for (Instant hour : hours(next, openHour)) {
            Path folder = DemoLake.hourFolder(root, hour);
            FileSystemUtils.deleteRecursively(draft);
            writeHour(draft, hour, upserts(hour));
            Files.createDirectories(folder.getParent());
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Once a day, a sale of the hour before is called off. */
    private static void writeHour(Path folder, Instant hour, List<String> upserts) throws IOException {
        DemoLake.csv(folder.resolve("Upserts/changes.csv"), upserts);
        if (hour.atZone(ZoneOffset.UTC).getHour() == BUSIEST_HOUR) {
            DemoLake.csv(
                    folder.resolve("Deletes/deletes.csv"),
                    List.of(
                            "id,modified",
                            id(hour.minus(1, HOURS), 0) + ","
                                    + hour.plus(1, HOURS).minusSeconds(1)));
        }
    }

    /** The hour's new sales, and those of the hour before, which are shipped. */
    private static List<String> upserts(Instant hour) {
        List<String> lines = new ArrayList<>(List.of(HEADER));
        lines.addAll(placed(hour.minus(1, HOURS), hour, "shipped"));
        lines.addAll(placed(hour, hour, "placed"));
        return lines;
    }

    /** The sales placed in an hour, which are the same whenever they are written. */
    private static List<String> placed(Instant hour, Instant modified, String status) {
        RandomGenerator random = new SplittableRandom(hour.getEpochSecond());
        long count = Math.round(usualCount(hour.atZone(ZoneOffset.UTC)) * random.nextDouble(0.8, 1.2));
        List<String> lines = new ArrayList<>();
        for (int number = 0; number < count; number++) {
            lines.add(String.join(
                    ",",
                    Long.toString(id(hour, number)),
                    Integer.toString(random.nextInt(1, 8)),
                    PRODUCTS.get(random.nextInt(PRODUCTS.size())),
                    BigDecimal.valueOf(random.nextInt(650, 20_000), 2).toString(),
                    status,
                    modified.plusSeconds(number * 60L).toString()));
        }
        return lines;
    }

    private static double usualCount(ZonedDateTime time) {
        double daytime = Math.exp(-Math.pow((time.getHour() + 0.5 - BUSIEST_HOUR) / 4, 2));
        boolean isWeekend = time.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
        return (4.5 + 36 * daytime) * (isWeekend ? 0.45 : 1);
    }

    private static long id(Instant hour, int number) {
        return HOURS.between(Instant.EPOCH, hour) * IDS_PER_HOUR + number;
    }

    private static List<Instant> hours(Instant from, Instant until) {
        return Stream.iterate(from, hour -> hour.isBefore(until), hour -> hour.plus(1, HOURS))
                .toList();
    }

    private Instant firstHour() {
        return today().minus(DAYS_WRITTEN, DAYS);
    }

    private Instant today() {
        return openHour.truncatedTo(DAYS);
    }
}
