package dev.highwater.input.hourly;

import dev.highwater.input.HourWindow;
import dev.highwater.input.LakeFile;
import dev.highwater.input.Walk;
import dev.highwater.model.Extensions;
import dev.highwater.model.FileRole;
import dev.highwater.model.Grain;
import dev.highwater.model.Input;
import dev.highwater.storage.Entry;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the files of hourly input, and counts those that wait beyond the window. It enters no earlier folder that it need not. */
record HourlyLister(Walk walk, Input.Hourly input, HourWindow window) {

    /** The folders from a year down to an hour. */
    private enum Level {
        YEAR(4, ChronoField.YEAR),
        MONTH(2, ChronoField.MONTH_OF_YEAR),
        DAY(2, ChronoField.DAY_OF_MONTH),
        HOUR(2, ChronoField.HOUR_OF_DAY);

        private final int digits;
        private final ChronoField field;

        Level(int digits, ChronoField field) {
            this.digits = digits;
            this.field = field;
        }

        static List<Level> downTo(Grain period) {
            return period == Grain.DAY ? List.of(YEAR, MONTH, DAY) : List.of(values());
        }

        /** When the folder of this name starts, if it is one of this level. */
        Optional<LocalDateTime> start(LocalDateTime parent, String name, Grain period) {
            boolean unpadded = period == Grain.DAY && this != YEAR && name.length() == 1;
            if ((name.length() != digits && !unpadded) || !name.chars().allMatch(c -> c >= '0' && c <= '9')) {
                return Optional.empty();
            }
            int value = Integer.parseInt(name);
            boolean valid = parent.range(field).isValidValue(value) && (this != YEAR || value > 0);
            return valid ? Optional.of(parent.with(field, value)) : Optional.empty();
        }
    }

    static Optional<Instant> hourOf(Input.Hourly input, String path) {
        String root = input.root().isEmpty() ? "" : input.root() + "/";
        List<String> names =
                List.of(path.startsWith(root) ? path.substring(root.length()).split("/", -1) : new String[0]);
        List<Level> levels = Level.downTo(input.period());
        if (names.size() <= 1 + levels.size() || !names.get(0).equalsIgnoreCase(input.incrementalFolder())) {
            return Optional.empty();
        }
        Optional<LocalDateTime> start = Optional.of(LocalDate.EPOCH.atStartOfDay());
        int depth = 1;
        for (Level level : levels) {
            String name = names.get(depth++);
            start = start.flatMap(parent -> level.start(parent, name, input.period()));
        }
        return start.map(hour -> hour.toInstant(ZoneOffset.UTC));
    }

    void list() {
        boolean foundFull = false;
        for (Entry entry : walk.children(input.root())) {
            if (entry.isFolder(input.fullFolder())) {
                foundFull = true;
                walk.eachFile(entry, file -> take(file, FileRole.FULL, null));
            } else if (entry.isFolder(input.incrementalFolder())) {
                enter(entry, LocalDate.EPOCH.atStartOfDay(), Level.downTo(input.period()));
            } else {
                walk.ignoreAll(
                        entry, "it lies in neither %s nor %s".formatted(input.fullFolder(), input.incrementalFolder()));
            }
        }
        if (!foundFull) {
            throw Walk.notFound(input.initialFolder().orElseThrow());
        }
    }

    /** A period that the window does not cut into is listed in one go. */
    private void enter(Entry period, LocalDateTime start, List<Level> levels) {
        if (window.needsAllFrom(start.toInstant(ZoneOffset.UTC))) {
            walk.throughout(period.path(), () -> listPeriods(period, start, levels));
        } else {
            listPeriods(period, start, levels);
        }
    }

    private void listPeriods(Entry parent, LocalDateTime parentStart, List<Level> levels) {
        if (levels.isEmpty()) {
            listHour(parent, parentStart.toInstant(ZoneOffset.UTC));
            return;
        }
        Level level = levels.get(0);
        for (Entry entry : walk.children(parent.path())) {
            LocalDateTime start =
                    level.start(parentStart, entry.name(), input.period()).orElse(null);
            if (start == null || !(entry instanceof Entry.Folder)) {
                walk.ignoreAll(
                        entry,
                        "its folder is not "
                                + (input.period() == Grain.DAY
                                        ? "a day written as yyyy/m/d"
                                        : "an hour written as yyyy/mm/dd/hh"));
            } else if (window.needs(
                    start.toInstant(ZoneOffset.UTC),
                    start.plus(1, level.field.getBaseUnit()).toInstant(ZoneOffset.UTC))) {
                enter(entry, start, levels.subList(1, levels.size()));
            } else if (!start.toInstant(ZoneOffset.UTC).isBefore(window.until())) {
                walk.countWaiting(ahead -> new HourlyLister(ahead, input, HourWindow.ALL)
                        .enter(entry, start, levels.subList(1, levels.size())));
            }
        }
    }

    private void listHour(Entry folder, Instant hour) {
        for (Entry entry : walk.children(folder.path())) {
            if (entry.isFolder("Upserts")) {
                walk.eachFile(entry, file -> take(file, FileRole.UPSERTS, hour));
            } else if (entry.isFolder("Deletes")) {
                walk.eachFile(entry, file -> take(file, FileRole.DELETES, hour));
            } else {
                walk.ignoreAll(entry, "it lies in neither Upserts nor Deletes");
            }
        }
    }

    private void take(Entry.File file, FileRole role, @Nullable Instant hour) {
        Extensions extensions = input.extensionsOf(role);
        if (!extensions.matches(file.path())) {
            walk.ignore(
                    file.path(),
                    "its name does not end in %s; input.extensions says which names are read"
                            .formatted(String.join(" or ", extensions.endings())));
        } else if (hour != null && window.isEarlier(hour)) {
            walk.countBeforeCutoff(hour, input.period());
        } else {
            walk.add(new LakeFile(file, role, hour, List.of()));
        }
    }
}
