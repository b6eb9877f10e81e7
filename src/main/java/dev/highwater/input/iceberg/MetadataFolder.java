package dev.highwater.input.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.highwater.format.StoredBytes;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Warning;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;

/** The folder {@code metadata} of a table, which has to say without a catalog which of its files is the current one. */
record MetadataFolder(Storage storage, String root) {

    static final String NAME = "metadata";

    private static final String HINT = "version-hint.text";
    private static final int MAX_HINT_BYTES = 1024;
    private static final Pattern NUMBER = Pattern.compile("\\d{1,30}");

    /** Such as {@code v7.metadata.json} and {@code 00007-<uuid>.gz.metadata.json}. Snowflake's numbers are times in nanoseconds. */
    private static final Pattern NUMBERED =
            Pattern.compile("(?<stem>v?(?<number>\\d{1,30})(-[^.]+)?)(\\.gz)?\\.metadata\\.json(\\.gz)?");

    private record Numbered(BigInteger number, String stem, Entry.File file) {

        static Optional<Numbered> of(Entry entry) {
            Matcher name = NUMBERED.matcher(entry.name());
            return entry instanceof Entry.File file && name.matches()
                    ? Optional.of(new Numbered(new BigInteger(name.group("number")), name.group("stem"), file))
                    : Optional.empty();
        }

        boolean isNamedBy(String hint) {
            return NUMBER.matcher(hint).matches()
                    ? number.equals(new BigInteger(hint))
                    : stem.equals(hint) || file.name().equals(hint);
        }
    }

    private record Version(Numbered file, long writtenAt) {}

    /** Also one that is not numbered, so that its table is never taken for a set of files. */
    static boolean isMetadata(Entry entry) {
        return entry.name().endsWith(".metadata.json") || entry.name().endsWith(".metadata.json.gz");
    }

    MetadataFile current() {
        return storage.stat(pathOf(HINT))
                .map(this::textOf)
                .map(Entry::nameOf) // some writers give the whole address
                .filter(hint -> !hint.isEmpty())
                .map(hint -> withoutListing(hint).orElseGet(() -> namedBy(hint)))
                .orElseGet(this::highest);
    }

    /** The folder also holds every manifest, so the usual name is tried first. */
    private Optional<MetadataFile> withoutListing(String hint) {
        if (!NUMBER.matcher(hint).matches()) {
            return Optional.empty();
        }
        BigInteger number = new BigInteger(hint);
        return storage.stat(pathOf("v" + number + ".metadata.json"))
                .map(file -> hinted(file, storage.stat(pathOf("v" + number.add(BigInteger.ONE) + ".metadata.json"))));
    }

    private MetadataFile namedBy(String hint) {
        List<Numbered> all = list();
        List<Numbered> named = all.stream().filter(each -> each.isNamedBy(hint)).toList();
        if (named.isEmpty()) {
            throw ErrorCode.BAD_FILE.inFile(
                    pathOf(HINT),
                    "it says %s, which names no metadata file beside it. Correct or remove it"
                            .formatted(Excerpt.quoted(hint)));
        }
        return hinted(
                only(named),
                all.stream()
                        .filter(each -> each.number().compareTo(named.get(0).number()) > 0)
                        .map(Numbered::file)
                        .findFirst());
    }

    private MetadataFile hinted(Entry.File file, Optional<Entry.File> later) {
        return new MetadataFile(
                root,
                file,
                later
                        .map(other -> Warning.about(
                                Warning.Code.FILE_IGNORED,
                                other.path(),
                                "not read, because %s names the earlier %s. If that lasts, correct or remove the hint"
                                        .formatted(HINT, file.name())))
                        .stream()
                        .toList());
    }

    /**
     * A table that was made again starts to count anew, perhaps beside the files of its predecessor. Then a number comes
     * twice, or the youngest file is not the highest.
     */
    private MetadataFile highest() {
        List<Numbered> all = list();
        NavigableMap<BigInteger, List<Numbered>> byNumber =
                all.stream().collect(groupingBy(Numbered::number, TreeMap::new, toList()));
        List<Numbered> top = byNumber.lastEntry().getValue();
        Set<Numbered> telling = new HashSet<>(top);
        telling.add(Collections.max(
                all,
                Comparator.comparing((Numbered each) -> each.file().modifiedAt())
                        .thenComparing(Numbered::number)));
        byNumber.values().stream().filter(files -> files.size() > 1).findFirst().ifPresent(telling::addAll);
        if (telling.size() == 1 || byTable(telling).size() < 2) {
            return new MetadataFile(root, only(top));
        }
        // A table's last file has a number that more files have than the next.
        byNumber.forEach((number, files) -> {
            if (files.size()
                    > byNumber.getOrDefault(number.add(BigInteger.ONE), List.of())
                            .size()) {
                telling.addAll(files);
            }
        });
        return ofLatestTable(byTable(telling));
    }

    private MetadataFile ofLatestTable(Collection<List<Version>> tables) {
        List<List<Version>> byStart = tables.stream()
                .sorted(Comparator.comparingLong(versions -> -versions.get(0).writtenAt()))
                .toList();
        Entry.File current = only(lastOf(byStart.get(0)));
        Warning other = Warning.about(
                Warning.Code.FILE_IGNORED,
                lastOf(byStart.get(1)).get(0).file().path(),
                "not read, because it is of an older table than %s in the same folder. Remove that table's files, or name the table by its catalog"
                        .formatted(current.name()));
        return new MetadataFile(root, current, List.of(other));
    }

    private static List<Numbered> lastOf(List<Version> versions) {
        BigInteger last = versions.get(versions.size() - 1).file().number();
        return versions.stream()
                .map(Version::file)
                .filter(file -> file.number().equals(last))
                .toList();
    }

    /** Each table's by their numbers. A file that a writer has left unfinished belongs to none. */
    private Collection<List<Version>> byTable(Set<Numbered> files) {
        Map<String, List<Version>> tables = new HashMap<>();
        for (Numbered file :
                files.stream().sorted(Comparator.comparing(Numbered::number)).toList()) {
            try {
                TableMetadata table = new MetadataFile(root, file.file()).read(storage);
                tables.computeIfAbsent(String.valueOf(table.uuid()), first -> new ArrayList<>())
                        .add(new Version(file, table.lastUpdatedMillis()));
            } catch (HighwaterException e) {
                if (e.failure().code() != ErrorCode.BAD_FILE) {
                    throw e;
                }
            }
        }
        return tables.values();
    }

    private Entry.File only(List<Numbered> sameNumber) {
        if (sameNumber.size() > 1) {
            throw ErrorCode.BAD_FILE.inFile(
                    pathOf(sameNumber.get(0).file().name()),
                    ("%s has the same number, and only the table's catalog knows which was committed. Name the table by"
                                    + " its catalog, write the right file's name into %s, or wait for the next commit")
                            .formatted(sameNumber.get(1).file().name(), HINT));
        }
        return sameNumber.get(0).file();
    }

    private List<Numbered> list() {
        String folder = Entry.pathOf(root, NAME);
        List<Numbered> all = storage.list(folder).stream()
                .flatMap(List::stream)
                .flatMap(entry -> Numbered.of(entry).stream())
                .toList();
        if (all.isEmpty()) {
            throw ErrorCode.FOLDER_NOT_FOUND.inFile(
                    folder,
                    "it does not exist or holds no numbered metadata file. Check input.root, or name the table by its catalog");
        }
        return all;
    }

    private String textOf(Entry.File hint) {
        try (InputStream bytes = new StoredBytes(storage, hint)) {
            return new String(bytes.readNBytes(MAX_HINT_BYTES), UTF_8)
                    .replace("\uFEFF", "")
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String pathOf(String name) {
        return Entry.pathOf(Entry.pathOf(root, NAME), name);
    }
}
