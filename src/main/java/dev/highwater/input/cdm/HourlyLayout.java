package dev.highwater.input.cdm;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.highwater.definition.InputBuilder;
import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.FileEnding;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Grain;
import dev.highwater.model.Input;
import dev.highwater.model.InputType;
import dev.highwater.storage.Entry;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An entity whose changes lie in Upserts and Deletes folders for each hour or day, beside the folder of its full partitions. */
record HourlyLayout(EntityFiles files, String full, String incremental) {

    private static final Pattern DATED = Pattern.compile(
            "/(\\d{4})/(\\d\\d?)/(\\d\\d?)(?:/(?<hour>\\d\\d))?/(?:(?<upserts>upserts)|deletes)/",
            Pattern.CASE_INSENSITIVE);

    /** Empty if the entity has no changes. A manifest may leave out those that lie beside FullData. */
    static Optional<EntityLayout> of(EntityFiles files) {
        return incrementalFolder(files.partitions()).map(incremental -> {
            String root = Entry.folderOf(incremental);
            List<String> full = files.partitions().stream()
                    .filter(partition -> partition.role() == FileRole.FULL)
                    .map(partition -> childTowards(root, partition.folder()))
                    .distinct()
                    .toList();
            if (full.size() > 1 || full.contains(incremental)) {
                throw new Unresolved("its full partitions do not lie in one folder beside " + incremental);
            }
            return new HourlyLayout(
                            files,
                            full.isEmpty() ? Entry.pathOf(root, Input.Hourly.FULL_FOLDER) : full.get(0),
                            incremental)
                    .layout();
        });
    }

    /** The folder that holds the years, if the partitions show one. */
    static Optional<String> incrementalFolder(List<Partition> partitions) {
        return partitions.stream()
                .filter(partition -> partition.role() != FileRole.FULL)
                .map(partition -> {
                    Matcher dated = DATED.matcher(partition.folder() + "/");
                    return dated.find() ? partition.folder().substring(0, dated.start()) : partition.folder();
                })
                .findFirst()
                .or(() -> partitions.stream()
                        .map(partition -> "/" + partition.folder() + "/")
                        .flatMap(path -> IntStream.of(
                                        path.toLowerCase(Locale.ROOT).indexOf("/fulldata/"))
                                .filter(at -> at >= 0)
                                .mapToObj(at -> path.substring(1, at + 1) + Input.Hourly.INCREMENTAL_FOLDER))
                        .findFirst());
    }

    private EntityLayout layout() {
        files.searchBelow(full);
        files.searchBelow(incremental);
        boolean declaresChanges = files.partitions().stream().anyMatch(partition -> partition.role() != FileRole.FULL);
        List<LakeFile> read = files.seen().stream()
                .flatMap(file -> placed(file).stream())
                .filter(file -> files.formatOf(file.role()).matches(file.path()))
                .toList();
        List<Entry.File> wanted = new ArrayList<>(files.picked());
        for (Entry.File file : wanted) {
            FileRole declared = files.partitionOf(file.path()).orElseThrow().role();
            if (placed(file).map(LakeFile::role).orElse(null) != declared) {
                throw new Unresolved(
                        "its partition %s does not lie where hourly input reads %s: that is %s. Define a change log for it"
                                .formatted(
                                        file.path(),
                                        declared == FileRole.FULL ? "full partitions" : declared.wireName(),
                                        declared == FileRole.FULL
                                                ? full
                                                : incremental + "/yyyy/mm/dd[/hh]/"
                                                        + (declared == FileRole.DELETES ? "Deletes" : "Upserts")));
            }
        }
        if (!declaresChanges) {
            files.seen().stream()
                    .filter(file -> Partition.isBelow(file.path(), incremental)
                            && !FileEnding.of(file.name()).isVague())
                    .forEach(wanted::add);
        }
        List<String> doubts = new ArrayList<>(EntityLayout.differences(
                wanted, read.stream().map(LakeFile::file).toList()));
        Set<Grain> periods = periods(read, declaresChanges);
        if (periods.size() != 1) {
            doubts.add(
                    "It is not clear whether %s has a folder for each hour or for each day. Set the draft's input.period"
                            .formatted(incremental));
        }
        FileFormat usual = files.formatOf(FileRole.UPSERTS);
        InputBuilder input = new InputBuilder(InputType.HOURLY)
                .root(Entry.folderOf(incremental))
                .format(usual)
                .fullFormat(unless(usual, files.formatOf(FileRole.FULL)))
                .deletesFormat(unless(usual, files.formatOf(FileRole.DELETES)))
                .fullFolder(unless(Input.Hourly.FULL_FOLDER, Entry.nameOf(full)))
                .incrementalFolder(unless(Input.Hourly.INCREMENTAL_FOLDER, Entry.nameOf(incremental)))
                .period(periods.equals(Set.of(Grain.DAY)) ? Grain.DAY : null);
        return new EntityLayout(input, true, read, doubts);
    }

    /** What the files show. While there are none, what the patterns would pick. */
    private Set<Grain> periods(List<LakeFile> read, boolean declaresChanges) {
        Set<Grain> shown = read.stream()
                .filter(file -> file.role() != FileRole.FULL)
                .flatMap(file -> dated(file.path()).stream())
                .map(dated -> dated.group("hour") == null ? Grain.DAY : Grain.HOUR)
                .collect(toSet());
        if (!shown.isEmpty()) {
            return shown;
        }
        if (wouldPick("2024/10/10") && !wouldPick("2024/10")) {
            return Set.of(Grain.DAY);
        }
        return !declaresChanges || (wouldPick("2024/10/10/10") && !wouldPick("2024/10/10"))
                ? Set.of(Grain.HOUR)
                : Set.of();
    }

    private boolean wouldPick(String period) {
        String name =
                "1" + files.formatOf(FileRole.UPSERTS).extensions().endings().get(0);
        return files.partitionOf("%s/%s/Upserts/%s".formatted(incremental, period, name))
                .isPresent();
    }

    /** The file in the role that hourly input gives it. */
    private Optional<LakeFile> placed(Entry.File file) {
        if (Partition.isBelow(file.path(), full)) {
            return Optional.of(new LakeFile(file, FileRole.FULL, null, List.of()));
        }
        try {
            return dated(file.path())
                    .map(dated -> new LakeFile(
                            file,
                            dated.group("upserts") == null ? FileRole.DELETES : FileRole.UPSERTS,
                            LocalDateTime.of(
                                            Integer.parseInt(dated.group(1)),
                                            Integer.parseInt(dated.group(2)),
                                            Integer.parseInt(dated.group(3)),
                                            Integer.parseInt(requireNonNullElse(dated.group("hour"), "0")),
                                            0)
                                    .toInstant(ZoneOffset.UTC),
                            List.of()));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    /** Only daily folders may lack their leading zeros. */
    private Optional<Matcher> dated(String path) {
        return Optional.of(path)
                .filter(any -> Partition.isBelow(path, incremental))
                .map(any -> DATED.matcher(path.substring(incremental.length())))
                .filter(Matcher::lookingAt)
                .filter(dated -> dated.group("hour") == null || dated.end(3) == "/yyyy/mm/dd".length());
    }

    private static String childTowards(String root, String folder) {
        if (!Partition.isBelow(folder, root) || folder.equals(root)) {
            throw new Unresolved("its full partitions do not lie in a folder beside that of its changes");
        }
        int end = folder.indexOf('/', root.length() + 1);
        return end < 0 ? folder : folder.substring(0, end);
    }

    private static <T> @Nullable T unless(T usual, T value) {
        return value.equals(usual) ? null : value;
    }
}
