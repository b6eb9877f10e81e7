package dev.highwater.input.hourly;

import static java.util.stream.Collectors.groupingBy;

import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.Explorer;
import dev.highwater.input.propose.FileEnding;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Search;
import dev.highwater.model.Extensions;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Grain;
import dev.highwater.model.Input;
import dev.highwater.storage.Entry;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files found in each kind of folder of an hourly table, oldest first.
 *
 * @param period what one folder of changes stands for
 * @param extensions what the table has to name to read them; null where each format's own will do
 * @param unwanted a few files that the extensions pick as well, though they do not seem to hold rows
 * @param isAll whether the search saw every folder
 */
record HourlyFiles(
        Map<FileRole, FolderFiles> byRole,
        Grain period,
        @Nullable List<String> extensions,
        List<LakeFile> unwanted,
        boolean isAll) {

    private static final Comparator<Entry> BY_PATH = Comparator.comparing(Entry::path);
    private static final Pattern IN_PERIOD = Pattern.compile(
            "/\\d{4}/\\d\\d?/\\d\\d?/(?<hour>\\d\\d/)?(?:(?<upserts>upserts)|deletes)/", Pattern.CASE_INSENSITIVE);

    /** Looks at the oldest and the newest hours, between which the columns are most likely to have changed. */
    static HourlyFiles find(Search search, String root, Notes notes) {
        Explorer explorer = search.explorer();
        Set<LakeFile> found = new TreeSet<>(Comparator.comparing(LakeFile::path));
        Set<String> stray = new TreeSet<>();
        Optional<Explorer.Found> full =
                explorer.subfolder(root, Input.Hourly.FULL_FOLDER).map(folder -> explorer.filesBelow(folder, BY_PATH));
        full.ifPresent(below ->
                below.files().forEach(file -> found.add(new LakeFile(file, FileRole.FULL, null, List.of()))));
        boolean isAll = full.map(Explorer.Found::isAll).orElse(true);
        Grain period = Grain.HOUR;
        for (String folder : explorer.subfolder(root, Input.Hourly.INCREMENTAL_FOLDER).stream()
                .toList()) {
            Explorer.Found oldest = explorer.filesBelow(folder, BY_PATH);
            Explorer.Found newest = oldest.isAll() ? oldest : explorer.filesBelow(folder, BY_PATH.reversed());
            isAll &= oldest.isAll();
            List<Entry.File> changes = Stream.concat(oldest.files().stream(), newest.files().stream())
                    .toList();
            period = periodOf(changes, root, folder, notes);
            for (Entry.File file : changes) {
                inPeriod(file, root, folder, period).ifPresentOrElse(found::add, () -> stray.add(file.path()));
            }
        }
        if (found.stream().allMatch(file -> file.hour() == null)) {
            stray.stream()
                    .filter(path -> !FileEnding.of(Entry.nameOf(path)).isVague())
                    .findFirst()
                    .ifPresent(path -> notes.decide(
                            "None of its changes would be read, since files like %s do not lie in yyyy/mm/dd/hh/Upserts or Deletes, nor in those of a day. Move them, or load them as a file set"
                                    .formatted(path)));
        }
        Map<FileRole, FolderFiles> byRole = new EnumMap<>(FileRole.class);
        found.stream()
                .collect(groupingBy(LakeFile::role, TreeMap::new, Collectors.toList()))
                .forEach((role, files) -> byRole.put(role, FolderFiles.of(files, search.sampler())));
        byRole.values().removeIf(folder -> folder.tables().isEmpty());
        byRole.values().forEach(folder -> folder.tables().forEach(found::remove));

        Optional<Extensions> needed = extensionsFor(byRole.values());
        Predicate<LakeFile> isPicked = file -> needed.or(() -> Optional.ofNullable(byRole.get(file.role()))
                        .map(folder -> folder.format().extensions()))
                .filter(extensions -> extensions.matches(file.path()))
                .isPresent();
        found.stream().filter(isPicked.negate()).forEach(file -> stray.add(file.path()));
        if (!stray.isEmpty()) {
            notes.add("Files that a refresh will not read, for their folder or their extension: %d, such as %s"
                    .formatted(stray.size(), stray.iterator().next()));
        }
        return new HourlyFiles(
                byRole,
                period,
                needed.map(extensions -> extensions.endings().stream()
                                .map(ending -> ending.isEmpty() ? Extensions.ANY : ending)
                                .toList())
                        .orElse(null),
                Sampler.spread(found.stream().filter(isPicked).toList()),
                isAll);
    }

    List<LakeFile> of(FileRole role) {
        FolderFiles folder = byRole.get(role);
        return folder == null ? List.of() : folder.tables();
    }

    List<LakeFile> all() {
        return byRole.values().stream()
                .flatMap(folder -> folder.tables().stream())
                .toList();
    }

    /** A folder that has no files yet is expected to be like the others. */
    FileFormat formatOf(FileRole role) {
        return Stream.of(role, FileRole.UPSERTS, FileRole.FULL)
                .flatMap(each -> Stream.ofNullable(byRole.get(each)))
                .map(FolderFiles::format)
                .findFirst()
                .orElse(FileFormat.CSV);
    }

    /** The formats' own stay among them, so that a later file with a usual name is not passed over. */
    private static Optional<Extensions> extensionsFor(Collection<FolderFiles> folders) {
        if (folders.stream().allMatch(folder -> folder.endings().stream().allMatch(folder.format()::matches))) {
            return Optional.empty();
        }
        List<String> endings = Stream.concat(
                        folders.stream()
                                .flatMap(folder -> folder.endings().stream())
                                .sorted(),
                        folders.stream().flatMap(folder -> folder.format().extensions().endings().stream()))
                .distinct()
                .toList();
        return Optional.of(endings.contains("") ? Extensions.of("") : new Extensions(endings));
    }

    /** Goes by the layout. A table reads one of the two, so changes in both would be lost in part. */
    private static Grain periodOf(List<Entry.File> files, String root, String incremental, Notes notes) {
        List<Grain> seen = Stream.of(Grain.HOUR, Grain.DAY)
                .filter(period -> files.stream()
                        .anyMatch(file ->
                                inPeriod(file, root, incremental, period).isPresent()))
                .toList();
        if (seen.size() > 1) {
            notes.decide(
                    "It has changes in folders of hours and in folders of days, and input.period reads only one kind. Move the others");
        }
        return seen.isEmpty() ? Grain.HOUR : seen.get(0);
    }

    private static Optional<LakeFile> inPeriod(Entry.File file, String root, String incremental, Grain period) {
        Matcher folders = IN_PERIOD.matcher(file.path().substring(incremental.length()));
        return HourlyLister.hourOf(Input.Hourly.of(root, FileFormat.CSV, period), file.path())
                .filter(hour -> folders.lookingAt() && (folders.group("hour") == null) == (period == Grain.DAY))
                .map(hour -> new LakeFile(
                        file, folders.group("upserts") == null ? FileRole.DELETES : FileRole.UPSERTS, hour, List.of()));
    }
}
