package dev.highwater.input.cdm;

import dev.highwater.definition.InputBuilder;
import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.FileEnding;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.InputType;
import dev.highwater.model.PathPattern;
import dev.highwater.storage.Entry;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** An entity without changes, whose partitions together are all its rows. No refresh reads the manifest, so a pattern stands in. */
record SnapshotLayout(EntityFiles files) {

    /** Power BI writes each refresh of a dataflow to a new file, and keeps the earlier ones. */
    private static final Pattern SNAPSHOT =
            Pattern.compile("@snapshot=\\d{4}-\\d\\d-\\d\\dT\\d\\d(:|%3A|[-_.])\\d\\d\\1\\d\\d[^/]*+$");

    EntityLayout layout() {
        List<Entry.File> wanted = files.picked();
        FileFormat format = files.formatOf(FileRole.FULL);
        List<String> patterns = patterns(wanted, format);
        String pattern = patterns.stream()
                .filter(each -> filesOf(each).equals(wanted))
                .findFirst()
                .orElse(patterns.get(0));
        List<Entry.File> read = filesOf(pattern);
        return new EntityLayout(
                new InputBuilder(InputType.SNAPSHOTS).patterns(List.of(pattern)).format(format),
                false,
                read.stream()
                        .map(file -> new LakeFile(file, FileRole.UPSERTS, null, List.of()))
                        .toList(),
                EntityLayout.differences(wanted, read));
    }

    /** The likeliest to pick the files that are yet to come, and no others, go first. */
    private List<String> patterns(List<Entry.File> wanted, FileFormat format) {
        List<String> paths = wanted.stream().map(Entry::path).toList();
        Matcher snapshot = SNAPSHOT.matcher(paths.isEmpty() ? "" : paths.get(0));
        if (snapshot.find()) {
            return List.of(paths.get(0).substring(0, snapshot.start())
                    + "@snapshot={at:yyyy}-{at:MM}-{at:dd}T{at:HH}%1$s{at:mm}%1$s{at:ss}{*}"
                            .formatted(snapshot.group(1)));
        }
        String folder = Entry.folderOf(commonStart(files.partitions().stream()
                .map(partition -> Entry.pathOf(partition.folder(), ""))
                .toList()));
        List<String> endings = wanted.stream()
                .map(file -> FileEnding.of(file.name()).text())
                .distinct()
                .toList();
        String ending = switch (endings.size()) {
            case 0 -> format.extensions().endings().get(0);
            case 1 -> endings.get(0);
            default -> "";
        };
        String any = wanted.isEmpty() ? Entry.pathOf(folder, "1" + ending) : paths.get(0);
        boolean goesDeep = paths.stream().anyMatch(path -> !Entry.folderOf(path).equals(Entry.folderOf(any)))
                || wouldPick(Entry.pathOf(Entry.folderOf(any), "1/" + Entry.nameOf(any)));
        String rest = (goesDeep ? "{**}" : "{*}") + ending;
        List<String> patterns = new ArrayList<>();
        boolean isOneFile =
                files.partitions().size() == 1 && !files.partitions().get(0).isPattern();
        boolean takesAnyName = isOneFile
                ? !folder.isEmpty()
                : !hasPatterns() || wouldPick(Entry.pathOf(Entry.folderOf(any), "x" + ending));
        if (takesAnyName || paths.isEmpty()) {
            patterns.add(Entry.pathOf(folder, rest));
        }
        if (!paths.isEmpty() && !isOneFile) {
            patterns.add(beforeDigits(
                            commonStart(paths.stream().map(FileEnding::strip).toList()), folder)
                    + rest);
            patterns.add(Entry.pathOf(folder, "{**}" + ending));
        }
        if (paths.size() == 1 && !hasPatterns()) {
            patterns.add(any);
        }
        return patterns;
    }

    private boolean hasPatterns() {
        return files.partitions().stream().anyMatch(Partition::isPattern);
    }

    private boolean wouldPick(String path) {
        return files.partitionOf(path).isPresent();
    }

    /** Those of the newest snapshot, which are all where the pattern binds no date. */
    private List<Entry.File> filesOf(String text) {
        try {
            PathPattern pattern = new PathPattern(text);
            TreeMap<Instant, List<Entry.File>> byDate = new TreeMap<>();
            for (Entry.File file : files.seen()) {
                pattern.match(file.path())
                        .ifPresent(values -> byDate.computeIfAbsent(
                                        pattern.dateIn(values).orElse(Instant.EPOCH), first -> new ArrayList<>())
                                .add(file));
            }
            return byDate.isEmpty() ? List.of() : byDate.lastEntry().getValue();
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new Unresolved("no pattern can pick its files, for a brace or an impossible date in their paths");
        }
    }

    /** Numbers and dates change from file to file, even if the present ones start alike. */
    private static String beforeDigits(String start, String folder) {
        return start.substring(
                0,
                IntStream.range(folder.length(), start.length())
                        .filter(at -> Character.isDigit(start.charAt(at)))
                        .findFirst()
                        .orElse(start.length()));
    }

    private static String commonStart(List<String> texts) {
        String least = Collections.min(texts);
        int length = Arrays.mismatch(least.toCharArray(), Collections.max(texts).toCharArray());
        return length < 0 ? least : least.substring(0, length);
    }
}
