package dev.highwater.catalog;

import dev.highwater.access.Caller;
import dev.highwater.input.HourWindow;
import dev.highwater.input.InputKinds;
import dev.highwater.input.LakeInput;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.SkippedFile;
import dev.highwater.model.Violations;
import dev.highwater.model.Warning;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Storage;
import dev.highwater.store.ledger.Pause;
import dev.highwater.store.ledger.SkippedFiles;
import dev.highwater.store.ledger.StandingWarnings;
import dev.highwater.store.sql.Session;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/** What an operator does to a table without editing it. */
@Service
public class Controls {

    private final Catalog catalog;
    private final TableRepository tables;
    private final RefreshQueue queue;
    private final Edits edits;
    private final Session session;
    private final TransactionTemplate transactions;
    private final Clock clock;

    Controls(
            Catalog catalog,
            TableRepository tables,
            RefreshQueue queue,
            Edits edits,
            JdbcClient jdbc,
            TransactionTemplate transactions,
            Clock clock) {
        this.catalog = catalog;
        this.tables = tables;
        this.queue = queue;
        this.edits = edits;
        this.session = new Session(jdbc);
        this.transactions = transactions;
        this.clock = clock;
    }

    /** Keeps the schedule from queueing the table. What is queued already goes on, and so do requested refreshes. */
    @Transactional
    public void pause(String source, String name, Caller caller) {
        LakeTable table = catalog.table(source, name);
        if (Pause.begin(session, table.id())) {
            edits.ofTable(caller, Edit.Action.PAUSE, table, null);
        }
    }

    @Transactional
    public void resume(String source, String name, Caller caller) {
        LakeTable table = catalog.table(source, name);
        if (Pause.end(session, table.id(), clock.instant())) {
            edits.ofTable(caller, Edit.Action.RESUME, table, null);
        }
    }

    /** By path. */
    public List<SkippedFile> skippedFiles(String source, String name) {
        return new SkippedFiles(session, catalog.table(source, name).target()).all();
    }

    /**
     * Passes over one version of a file, which must be the present one. The lake is asked before any lock is taken.
     *
     * @param version null for the one that a refresh has failed on; if no such failure stands, for the present one
     */
    public SkippedFile skip(String source, String name, String relativePath, @Nullable String version, Caller caller) {
        SkippedFile file = new SkippedFile(
                relativePath,
                versionToSkip(catalog.table(source, name), relativePath, version),
                caller.name(),
                clock.instant().truncatedTo(ChronoUnit.MICROS));
        transactions.executeWithoutResult(transaction -> {
            LakeTable table = revise(source, name);
            new SkippedFiles(session, table.target()).add(file);
            edits.ofTable(caller, Edit.Action.SKIP_FILE, table, relativePath);
        });
        return file;
    }

    @Transactional
    public void unskip(String source, String name, String relativePath, Caller caller) {
        LakeTable table = revise(source, name);
        if (relativePath.contains("\0") || !new SkippedFiles(session, table.target()).remove(relativePath)) {
            throw new HighwaterException(ErrorCode.NOT_FOUND, "Table %s skips no such file".formatted(name));
        }
        edits.ofTable(caller, Edit.Action.UNSKIP_FILE, table, relativePath);
    }

    /** Waits for a refresh that is committing, which would otherwise store the warning again. */
    @Transactional
    public void dismiss(String source, String name, Warning.Code code, Caller caller) {
        LakeTable table = lock(source, name);
        if (!code.canBeDismissed()) {
            throw Violations.refusal("code", "is of a warning that cannot be dismissed. It ends with its cause");
        }
        if (!new StandingWarnings(session, table.id()).remove(code)) {
            throw new HighwaterException(ErrorCode.NOT_FOUND, "Table %s has no warning %s".formatted(name, code));
        }
        edits.ofDismissal(caller, table, code);
    }

    private String versionToSkip(LakeTable table, String relativePath, @Nullable String named) {
        Optional<RefreshQueue.FileFailure> failure = queue.lastFailureOn(table, relativePath);
        String present = versionOf(table, relativePath, failure.isPresent());
        String meant = Optional.ofNullable(named)
                .or(() -> failure.filter(last -> !last.appliedSince()).map(RefreshQueue.FileFailure::version))
                .orElse(present);
        if (!meant.equals(present)) {
            throw ErrorCode.FILE_REWRITTEN.inFile(
                    relativePath,
                    "it has been written again and may be mended, so it was not skipped. Refresh the table. To skip it regardless, send its present version, which is "
                            + present);
        }
        return present;
    }

    /** A file that a refresh has failed on need not be listed: it may belong to an edit that failed with it. */
    private String versionOf(LakeTable table, String relativePath, boolean hasFailed) {
        Lake lake = catalog.lakeOf(table.source());
        Storage storage = lake.storage();
        LakeInput input = InputKinds.open(lake, table.target().spec().input());
        if (input.holdsDeletes(relativePath)) {
            throw Violations.refusal(
                    "relativePath",
                    "is a delete file, without which deleted rows would be loaded. Put it back, or skip the data files that it concerns");
        }
        return input.list(HourWindow.ALL).files().stream()
                .filter(file -> file.path().equals(relativePath))
                .findFirst()
                .map(file -> file.storedVersion(storage))
                .or(() -> hasFailed ? storage.stat(relativePath).map(Entry.File::version) : Optional.empty())
                .orElseThrow(() -> Violations.refusal(
                        "relativePath",
                        "is not a file that the table reads. Give it as errors do, from the source's own folder on"));
    }

    /** Locks the table, and makes a refresh that is under way start over. */
    private LakeTable revise(String source, String name) {
        LakeTable table = lock(source, name);
        table.revise();
        return table;
    }

    private LakeTable lock(String source, String name) {
        session.limitLockWaits();
        return tables.lock(catalog.source(source).id(), name).orElseThrow(() -> Catalog.noTable(source, name));
    }
}
