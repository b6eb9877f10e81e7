package dev.highwater.run;

import dev.highwater.load.ChecksumReader;
import dev.highwater.load.Loading;
import dev.highwater.load.SideBySide;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Storage;
import dev.highwater.store.schema.LeftTable;
import dev.highwater.store.sql.Target;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * One attempt at refreshing one table.
 *
 * @param tag tells this attempt, and this reading within it, from every other, in names of tables and indexes
 * @param mayPassOverRows false once the job has started over, so that {@link MustStageAll} comes only once
 * @param target the table under the definition that is in force
 * @param takeover what lies at the target, if the job is to take it over
 */
public record Job(
        UUID refreshId,
        String tag,
        boolean mayPassOverRows,
        Target target,
        Optional<LeftTable> takeover,
        Lake lake,
        Loading loading,
        SideBySide readers,
        RefreshCommand command,
        Writing writing,
        Claim claim) {

    Storage storage() {
        return lake.storage();
    }

    ChecksumReader checksums() {
        return new ChecksumReader(readers);
    }

    boolean isLive() {
        return writing == Writing.LIVE;
    }

    public enum Writing {
        LIVE,
        /** A dry run or a verify, which commits its outcome and nothing else. */
        DRY
    }

    /** The right to commit. All methods run in the commit's transaction, and throw to roll it back. */
    public interface Claim {

        /** Shuts out other commits and edits of the table, and checks that its definition is still the job's. */
        void begin(JdbcClient commit);

        /** Brings the edit that has waited for this job into force, if there is one. */
        void enactEdit(JdbcClient commit);

        /** Stores the outcome, if the job is still this attempt's and has not been canceled. */
        void complete(JdbcClient commit, Outcome outcome);
    }
}
