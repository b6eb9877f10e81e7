package dev.highwater.store.ledger;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HashSecret;
import dev.highwater.model.HashingKey;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.TableSpec;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;

/** Remembers which secret a table's hashed columns were made with, without the secret. */
public record HashCheck(Session session, Target target) {

    /** The key for reading under this definition. Fails if the table holds hashes that were made with another. */
    public HashingKey keyFor(TableSpec spec, HashSecret secret) {
        HashingKey key = HashingKey.of(spec, secret);
        if (spec.hasHashes()
                && session.holds(target.sql(
                                "select exists (select from highwater.table_state where table_id = {id} and hash_check <> {check})")
                        .bind("check", key.check()))) {
            throw new HighwaterException(
                    ErrorCode.WRONG_HASH_KEY,
                    ("The hashed columns of %s were made with another secret than this service has, so new hashes would not"
                                    + " match them. Set HIGHWATER_HASH_KEY to that secret, or put back the file hash-key. If it is"
                                    + " lost, delete the table with its data, and define it again")
                            .formatted(target.displayName()));
        }
        return key;
    }

    /** In a commit that has saved the table's state, and after which it has this definition. */
    public void save(TableSpec spec, HashSecret secret) {
        if (spec.hasHashes() || target.spec().hasHashes()) {
            session.run(target.sql(
                            "update highwater.table_state set hash_check = case when {hashes} then {check} end where table_id = {id}")
                    .bind("hashes", spec.hasHashes())
                    .bind("check", HashingKey.of(spec, secret).check()));
        }
    }
}
