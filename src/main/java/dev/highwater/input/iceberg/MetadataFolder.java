package dev.highwater.input.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.StoredBytes;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Warning;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;

/** The folder {@code metadata} of a table, which has to say without a catalog which of its files is the current one. */
record MetadataFolder(Storage storage, String root) {

    static final String NAME = "metadata";

    private static final String HINT = "version-hint.text";
    private static final int MAX_HINT_BYTES = 1024;
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    /** Such as {@code v7.metadata.json} and {@code 00007-<uuid>.gz.metadata.json}. */
    private static final Pattern NUMBERED =
            Pattern.compile("(?<stem>v?(?<number>\\d{1,18})(-[^.]+)?)(\\.gz)?\\.metadata\\.json(\\.gz)?");

    private record Numbered(long number, String stem, Entry.File file) {

        static Optional<Numbered> of(Entry entry) {
            Matcher name = NUMBERED.matcher(entry.name());
            return entry instanceof Entry.File file && name.matches()
                    ? Optional.of(new Numbered(Long.parseLong(name.group("number")), name.group("stem"), file))
                    : Optional.empty();
        }

        boolean isNamedBy(String hint) {
            return NUMBER.matcher(hint).matches()
                    ? number == Long.parseLong(hint)
                    : stem.equals(hint) || file.name().equals(hint);
        }
    }

    /** Also one that is not numbered, so that its table is never taken for a set of files. */
    static boolean isMetadata(Entry entry) {
        return entry.name().endsWith(".metadata.json") || entry.name().endsWith(".metadata.json.gz");
    }

    MetadataFile current() {
        return storage.stat(pathOf(HINT))
                .map(this::textOf)
                .filter(hint -> !hint.isEmpty())
                .map(hint -> withoutListing(hint).orElseGet(() -> namedBy(hint)))
                .orElseGet(this::highest);
    }

    /** The folder also holds every manifest, so the usual name is tried first. */
    private Optional<MetadataFile> withoutListing(String hint) {
        if (!NUMBER.matcher(hint).matches()) {
            return Optional.empty();
        }
        long number = Long.parseLong(hint);
        return storage.stat(pathOf("v" + number + ".metadata.json"))
                .map(file -> hinted(file, storage.stat(pathOf("v" + (number + 1) + ".metadata.json"))));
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
                        .filter(each -> each.number() > named.get(0).number())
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

    /** A table that was dropped and made again starts to count anew, perhaps beside the files of its predecessor. */
    private MetadataFile highest() {
        List<Numbered> all = list();
        long top = all.stream().mapToLong(Numbered::number).max().orElseThrow();
        List<Numbered> highest =
                all.stream().filter(each -> each.number() == top).toList();
        Numbered youngest = Collections.max(
                all,
                Comparator.comparing((Numbered each) -> each.file().modifiedAt())
                        .thenComparing(Numbered::number));
        MetadataFile successor = new MetadataFile(root, youngest.file());
        List<Numbered> rivals =
                highest.stream().filter(each -> !each.equals(youngest)).toList();
        return !rivals.isEmpty() && supersedes(successor, rivals) ? successor : new MetadataFile(root, only(highest));
    }

    private boolean supersedes(MetadataFile file, List<Numbered> rivals) {
        TableMetadata table = file.read(storage);
        return rivals.stream()
                .map(rival -> new MetadataFile(root, rival.file()).read(storage))
                .allMatch(other -> !Objects.equals(other.uuid(), table.uuid())
                        && other.lastUpdatedMillis() < table.lastUpdatedMillis());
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
