package dev.highwater.run;

import static java.util.stream.Collectors.toSet;

import dev.highwater.input.LakeInput;
import dev.highwater.input.LedgerDiff;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.FileRole;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Warning;
import dev.highwater.store.ledger.StandingWarning;
import dev.highwater.store.query.Winners;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The applied files whose folders have gained others in their place, as happens when a writer runs again. */
record ReplacedFiles(Run run, LedgerDiff diff) {

    private static final String FINDING =
            "applied files have gone and new ones have come. What the old ones gave stays until a full refresh or a recompute";

    /**
     * A writer may delete and write on either side of a refresh. That is told only of an hour: any other folder that
     * once lost a file would otherwise seem replaced whenever it gains one. In a change log, old files leave
     * and new ones come all the time.
     */
    List<LedgerEntry> found() {
        LakeInput.MissingFile meaning = run.input().missingFile();
        boolean rowsStay = meaning == LakeInput.MissingFile.EXPIRED || meaning == LakeInput.MissingFile.KEPT;
        if (!rowsStay || run.declared().isChangeLog()) {
            return List.of();
        }
        Set<String> gaining = diff.files().stream()
                .filter(file -> file.applied() == null)
                .map(file -> folderOf(file.path()))
                .collect(toSet());
        return diff.missing().stream()
                .filter(entry -> entry.role() != FileRole.FULL && (!entry.gone() || entry.hour() != null))
                .filter(entry -> gaining.contains(folderOf(entry.path())))
                .toList();
    }

    /** One for each folder, unless the table's status has been telling of its files. */
    List<Warning> news(Set<Integer> known) {
        return found().stream()
                .filter(entry -> !known.contains(entry.id()))
                .map(entry -> folderOf(entry.path()))
                .distinct()
                .map(folder -> Warning.about(Warning.Code.FILES_REPLACED, folder, FINDING))
                .toList();
    }

    /**
     * For as long as a replaced file is away and decides anything.
     *
     * @param wrote whether the commit may have displaced what they decide
     */
    List<StandingWarning> standing(List<StandingWarning> earlier, Target table, boolean wrote) {
        Set<Integer> files = new TreeSet<>(LedgerEntry.ids(found()));
        boolean anyNew = !files.isEmpty();
        earlier.forEach(standing -> files.addAll(standing.files()));
        boolean anyBack =
                files.removeAll(diff.files().stream().map(PlannedFile::id).collect(toSet()));
        if (files.isEmpty()) {
            return List.of();
        }
        if (!anyNew && !anyBack && !wrote) {
            return earlier;
        }
        List<Integer> deciding = new Winners(run.session(), table).amongFiles(files);
        List<String> folders = run.ledger().pathsOf(deciding).stream()
                .map(ReplacedFiles::folderOf)
                .distinct()
                .toList();
        if (folders.isEmpty()) {
            return List.of();
        }
        String finding =
                folders.size() == 1 ? FINDING : FINDING + " (%d such folders in all)".formatted(folders.size());
        return List.of(new StandingWarning(
                Warning.about(Warning.Code.FILES_REPLACED, folders.get(0), finding), 0, deciding, null));
    }

    private static String folderOf(String path) {
        return path.contains("/") ? path.substring(0, path.lastIndexOf('/')) : ".";
    }
}
