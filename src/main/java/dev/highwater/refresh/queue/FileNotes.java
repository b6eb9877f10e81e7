package dev.highwater.refresh.queue;

import dev.highwater.definition.StoredJson;
import dev.highwater.load.FileProgress;
import dev.highwater.load.Progress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Stores the state of an attempt's files a batch at a time, so that no number of them outlasts its lease. */
final class FileNotes {

    private static final int MAX_BATCH = 2000;

    private final Claimed job;
    private final Progress progress;
    private final Jobs jobs;

    /** A batch stays here if storing it fails. */
    private final Map<Integer, FileProgress.Snapshot> unstored = new LinkedHashMap<>();

    private int storedTotal;

    FileNotes(Claimed job, Progress progress, Jobs jobs) {
        this.job = job;
        this.progress = progress;
        this.jobs = jobs;
        // An earlier attempt may have left any number, which stay if this one has nothing to run.
        this.storedTotal = job.attempt() == 1 || job.needsNoRun() ? 0 : -1;
    }

    /** Says whether more may be left. */
    synchronized boolean storeBatch() {
        progress.takeChanges(MAX_BATCH - unstored.size()).forEach(file -> unstored.put(file.position(), file));
        int total = progress.totals().filesTotal();
        if (unstored.isEmpty() && total == storedTotal) {
            return false;
        }
        List<FileProgress.Snapshot> batch = List.copyOf(unstored.values());
        boolean held = jobs.note(job, notes -> store(notes, batch, total));
        unstored.clear();
        storedTotal = total;
        return held;
    }

    /** Drops any file beyond the total, which an earlier reading may have left. False if the job is no longer this attempt's. */
    private boolean store(JdbcClient notes, List<FileProgress.Snapshot> changed, int total) {
        boolean held = notes.sql(
                        "select exists (select from highwater.job where id = ? and attempt = ? and finished_at is null)")
                .params(job.id(), job.attempt())
                .query(Boolean.class)
                .single();
        if (held) {
            notes.sql("""
                    with surplus as (delete from highwater.job_file where job_id = :job and position >= :total)
                    insert into highwater.job_file (job_id, position, path, status, row_count, bytes, worker, started_at, finished_at)
                    select :job, position, path, status, "rowCount", bytes, worker, "startedAt", "finishedAt"
                    from json_to_recordset(cast(:files as json)) as f (position integer, path text, status text, "rowCount" bigint,
                                                                       bytes bigint, worker text, "startedAt" timestamptz, "finishedAt" timestamptz)
                    where position < :total
                    on conflict (job_id, position) do update
                    set (path, status, row_count, bytes, worker, started_at, finished_at)
                      = (excluded.path, excluded.status, excluded.row_count, excluded.bytes, excluded.worker,
                         excluded.started_at, excluded.finished_at)""")
                    .param("job", job.id())
                    .param("total", total)
                    .param("files", StoredJson.write(changed))
                    .update();
        }
        return held;
    }
}
