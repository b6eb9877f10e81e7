package dev.highwater.store.ledger;

import dev.highwater.model.ErasedKeys;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HashSecret;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Key;
import dev.highwater.model.KeyHasher;
import dev.highwater.model.KeyShape;
import dev.highwater.model.TableSpec;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/** The hashes of a table's erased keys. They belong to its name in its source, whichever definition has that and wherever it lies, and outlast it. */
public record ErasureList(Session session, String source, String table) {

    public static final int MAX_KEYS = 1_000_000;

    private record Head(long id, KeyShape shape, String secretCheck) {}

    public static ErasureList of(Session session, Target target) {
        return new ErasureList(session, target.source(), target.spec().name());
    }

    /** For reading files under this definition; the hashes are fetched when first needed. Fails where an erased key could not be told under it, or with this secret. */
    public Supplier<ErasedKeys> open(TableSpec spec, HashSecret secret, Optional<ErasureList> inherited) {
        List<Head> heads = Stream.concat(Stream.of(this), inherited.stream())
                .flatMap(list -> list.fitting(spec, secret).stream())
                .distinct()
                .toList();
        if (heads.isEmpty()) {
            return () -> ErasedKeys.NONE;
        }
        KeyHasher hasher = hasher(heads.get(0), secret);
        return SingletonSupplier.of(() -> ErasedKeys.of(hasher, hashes(heads)))::obtain;
    }

    /** Adds the keys of a table that is taken over, whose name keeps them too. Needs a transaction. */
    public void inherit(ErasureList former, TableSpec spec, HashSecret secret) {
        former.fitting(spec, secret).ifPresent(theirs -> {
            add(spec, List.of(), secret);
            session.run(Sql.of(
                            "insert into highwater.erasure select {own}, key_hash from highwater.erasure where list_id = {theirs} on conflict do nothing")
                    .bind("own", head("").orElseThrow().id())
                    .bind("theirs", theirs.id()));
        });
    }

    /** Fails if keys have been erased that this definition would read as others. */
    public void requireSameKey(TableSpec spec) {
        head("").ifPresent(head -> requireShape(head, spec));
    }

    public boolean contains(UUID key, HashSecret secret) {
        return head("").map(head -> session.holds(Sql.of(
                                "select exists (select from highwater.erasure where (list_id, key_hash) = ({list}, {hash}))")
                        .bind("list", head.id())
                        .bind("hash", hasher(head, secret).hash(key))))
                .orElse(false);
    }

    /** Fails if the table could not take these keys too. */
    public void requireRoomFor(List<Key> keys, HashSecret secret) {
        head("").ifPresent(head -> {
            long total = session.count(Sql.of("""
                    select count(*) + {added} from highwater.erasure
                    where list_id = {list} and key_hash not in (select unnest({hashes}))""")
                    .bind("added", keys.size())
                    .bind("list", head.id())
                    .with("hashes", hashesOf(keys, hasher(head, secret))));
            if (total > MAX_KEYS) {
                throw new HighwaterException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "%s.%s would have more than %d erased keys. Lift those that no file holds any more"
                                .formatted(source, table, MAX_KEYS));
            }
        });
    }

    /** Needs a transaction. */
    public void add(TableSpec spec, List<Key> keys, HashSecret secret) {
        // The update changes nothing, and locks the list.
        session.run(sql("""
                insert into highwater.erasure_list as known (schema_name, table_name, key_shape, secret_check)
                values ({source}, {table}, {shape}, {check})
                on conflict (schema_name, table_name) do update set key_shape = known.key_shape""")
                .bind("shape", KeyShape.of(spec).words())
                .bind("check", KeyHasher.derivedFrom(secret.hmac()).secretCheck()));
        Head head = head("").orElseThrow();
        requireShape(head, spec);
        requireRoomFor(keys, secret);
        session.run(Sql.of("insert into highwater.erasure select {list}, unnest({hashes}) on conflict do nothing")
                .bind("list", head.id())
                .with("hashes", hashesOf(keys, hasher(head, secret))));
    }

    /** Says whether the key had been erased. Needs a transaction. */
    public boolean lift(UUID key, HashSecret secret) {
        return head("for update")
                .map(head -> {
                    long lifted = session.run(
                            Sql.of("delete from highwater.erasure where (list_id, key_hash) = ({list}, {hash})")
                                    .bind("list", head.id())
                                    .bind("hash", hasher(head, secret).hash(key)));
                    session.run(Sql.of("""
                            delete from highwater.erasure_list
                            where id = {list} and not exists (select from highwater.erasure where list_id = {list})""").bind("list", head.id()));
                    return lifted > 0;
                })
                .orElse(false);
    }

    /** Says whether there were any. */
    public boolean liftAll() {
        return session.run(
                        sql("delete from highwater.erasure_list where (schema_name, table_name) = ({source}, {table})"))
                > 0;
    }

    private Optional<Head> fitting(TableSpec spec, HashSecret secret) {
        Optional<Head> found = head("");
        found.ifPresent(head -> {
            requireShape(head, spec);
            hasher(head, secret);
        });
        return found;
    }

    private Optional<Head> head(String lock) {
        return session
                .list(
                        sql("""
                                select id, key_shape, encode(secret_check, 'hex') from highwater.erasure_list
                                where (schema_name, table_name) = ({source}, {table}) {lock}""").with("lock", lock),
                        (row, number) -> new Head(row.getLong(1), new KeyShape(row.getString(2)), row.getString(3)))
                .stream()
                .findFirst();
    }

    private byte[] hashes(List<Head> heads) {
        return session.one(
                Sql.of(
                                "select coalesce(string_agg(key_hash, '' order by key_hash), '') from highwater.erasure where list_id = any({lists})")
                        .bindEach("lists", "bigint", heads, Head::id),
                (row, number) -> row.getBytes(1));
    }

    private static Sql hashesOf(List<Key> keys, KeyHasher hasher) {
        return Sql.of("{hashes}")
                .bindEach("hashes", "bytea", keys, key -> "\\x" + HexFormat.of().formatHex(hasher.hash(key.digest())));
    }

    private KeyHasher hasher(Head head, HashSecret secret) {
        KeyHasher hasher = KeyHasher.derivedFrom(secret.hmac());
        if (!MessageDigest.isEqual(hasher.secretCheck(), HexFormat.of().parseHex(head.secretCheck()))) {
            throw new HighwaterException(
                    ErrorCode.WRONG_HASH_KEY,
                    ("The keys erased from %s.%s were hashed with another secret than this service has, so they could"
                                    + " come back. Set HIGHWATER_HASH_KEY to that secret, or put back the file hash-key")
                            .formatted(source, table));
        }
        return hasher;
    }

    private void requireShape(Head head, TableSpec spec) {
        if (!head.shape().equals(KeyShape.of(spec))) {
            throw new HighwaterException(
                    ErrorCode.ERASURES_EXIST,
                    ("Keys have been erased from %s.%s under the key %s. Under another one they would come back."
                                    + " Keep that key, or lift the erasures first")
                            .formatted(source, table, head.shape().words()));
        }
    }

    private Sql sql(String template) {
        return Sql.of(template).bind("source", source).bind("table", table);
    }
}
