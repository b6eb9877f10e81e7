package dev.highwater.run;

import static java.util.Objects.requireNonNull;

import dev.highwater.input.LedgerDiff;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.Checksum;
import dev.highwater.model.FileRole;
import dev.highwater.model.LedgerEntry;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import dev.highwater.store.ledger.Checksums;
import dev.highwater.store.ledger.Checksums.Finding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Recognises the applied files that have a new version but the same bytes, as after a copy or a touch. */
record TouchedFiles(Run run) {

    /** Files are compared in batches, so that a refresh which is interrupted leaves the next one less to do. */
    private static final int BATCH_FILES = 1000;

    /** After how many bytes a refresh leaves the further FullData files that lack a checksum to the next. */
    private static final long MAX_BYTES_CAUGHT_UP = 1L << 30;

    /** The same diff, in which the entries of those files have their present versions. */
    LedgerDiff recognisedIn(LedgerDiff diff) {
        if (run.job().isLive()) {
            catchUp(diff);
        }
        List<PlannedFile> alike =
                diff.files().stream().filter(PlannedFile::mayBeTouched).toList();
        if (alike.isEmpty()) {
            return diff;
        }
        Map<String, String> differing = checksums().differingVersions();
        List<PlannedFile> open = alike.stream()
                .filter(file -> !file.listed().version().equals(differing.get(file.path())))
                .toList();
        Set<String> same = new HashSet<>();
        for (int first = 0; first < open.size(); first += BATCH_FILES) {
            compare(open.subList(first, Math.min(open.size(), first + BATCH_FILES)))
                    .forEach(finding -> same.add(finding.path()));
        }
        return diff.withSameBytes(same);
    }

    private List<Finding> compare(List<PlannedFile> files) {
        Map<Entry.File, Checksum> expected = new HashMap<>();
        for (PlannedFile file : files) {
            run.progress().checkCanceled();
            long digest = file.listed().digest(storage(), run.engine().limits());
            expected.put(file.listed().file(), checksumOf(file).mixedWith(digest));
        }
        Set<Entry.File> matching = run.job().checksums().matching(storage(), expected, run.progress());
        List<Finding> same = new ArrayList<>();
        List<Finding> others = new ArrayList<>();
        for (PlannedFile file : files) {
            Entry.File present = file.listed().file();
            (matching.contains(present) ? same : others)
                    .add(new Finding(
                            file.path(),
                            requireNonNull(file.applied()).version(),
                            file.listed().version(),
                            checksumOf(file)));
        }
        if (run.job().isLive()) {
            checksums().noteApplied(same);
            checksums().noteDiffering(others);
        }
        return same;
    }

    /**
     * Takes the checksums that an earlier release did not, while the files are still as they were applied. Only FullData needs
     * that: any other file is simply read again once it has been touched.
     */
    private void catchUp(LedgerDiff diff) {
        List<Entry.File> lacking = new ArrayList<>();
        long bytes = 0;
        for (PlannedFile file : diff.files()) {
            LedgerEntry applied = file.applied();
            boolean lacks = applied != null && applied.checksum() == null && !file.isNews();
            if (lacks && file.role() == FileRole.FULL && bytes < MAX_BYTES_CAUGHT_UP) {
                lacking.add(file.listed().file());
                bytes += file.bytes();
            }
        }
        checksums().noteApplied(Finding.of(run.job().checksums().ofWhole(storage(), lacking, run.progress())));
    }

    private static Checksum checksumOf(PlannedFile file) {
        return requireNonNull(requireNonNull(file.applied()).checksum());
    }

    private Storage storage() {
        return run.job().storage();
    }

    private Checksums checksums() {
        return new Checksums(run.session(), run.job().target());
    }
}
