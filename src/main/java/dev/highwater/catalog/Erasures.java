package dev.highwater.catalog;

import dev.highwater.access.Caller;
import dev.highwater.definition.KeyDefinition;
import dev.highwater.model.ErasedKeys;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HashSecret;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Key;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import dev.highwater.store.ledger.ErasureList;
import dev.highwater.store.ledger.Ledger;
import dev.highwater.store.schema.Schemas;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import dev.highwater.web.Submitted;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Has keys erased, and lifts erasures. */
@Service
@Transactional
public class Erasures {

    private final Catalog catalog;
    private final RefreshQueue queue;
    private final SealedKeys sealing;
    private final HashSecret secret;
    private final Edits edits;
    private final Session session;

    Erasures(Catalog catalog, RefreshQueue queue, SealedKeys sealing, HashSecret secret, Edits edits, JdbcClient jdbc) {
        this.catalog = catalog;
        this.queue = queue;
        this.sealing = sealing;
        this.secret = secret;
        this.edits = edits;
        this.session = new Session(jdbc);
    }

    /** Gives the refresh that will erase the keys. */
    public UUID request(String source, String name, Submitted<ErasureRequest> body, Caller caller) {
        LakeTable table = catalog.table(source, name);
        List<Key> keys = body.value()
                .resolve(table.target().spec(), HashedKeys.of(session, table.target(), secret), body.violations());
        body.violations().throwIfAny();
        ErasureList.of(session, table.target()).requireRoomFor(keys, secret);
        return queue.queueErasure(table, sealing.seal(table, keys), caller);
    }

    /** Takes one value for each column of the key. */
    public void lift(String source, String name, List<String> key, Caller caller) {
        LakeTable table = catalog.table(source, name);
        Target target = table.target();
        if (!target.spec().hasKey()) {
            throw Violations.refusal("key", "cannot have been erased, because the table has no primaryKey");
        }
        Violations violations = new Violations();
        Optional<Key> resolved = new KeyDefinition(
                        HashedKeys.of(session, target, secret).asHeld(key))
                .resolve(target.spec(), "key", violations);
        violations.throwIfAny();
        session.limitLockWaits();
        if (!ErasureList.of(session, target).lift(resolved.orElseThrow().digest(), secret)) {
            throw new HighwaterException(
                    ErrorCode.NOT_FOUND, "This key has not been erased from " + target.displayName());
        }
        readFilesAgain(table);
        edits.ofName(caller, Edit.Action.LIFT_ERASURE, table.source(), name);
    }

    /** Needs neither the secret nor a definition of the table. */
    public void liftAll(String source, String name, Caller caller) {
        Source found = catalog.source(source);
        session.limitLockWaits();
        if (!new ErasureList(session, source, name).liftAll()) {
            throw new HighwaterException(
                    ErrorCode.NOT_FOUND, "No key has been erased from %s.%s".formatted(source, name));
        }
        catalog.tablesOf(found).stream()
                .filter(table -> table.name().equals(name))
                .forEach(this::readFilesAgain);
        edits.ofName(caller, Edit.Action.LIFT_ALL_ERASURES, found, name);
    }

    /** Those that a table of this source would leave out under this definition, also if it took over one of the source's. */
    public ErasedKeys keptOutOf(String source, TableSpec table) {
        Optional<ErasureList> inherited = Optional.of(new Target(0, source, table))
                .filter(target -> Schemas.mayFill(session, target.schema()))
                .flatMap(catalog::leftFor)
                .filter(left -> left.source().equals(source))
                .map(left -> left.erasures(session));
        return new ErasureList(session, source, table.name())
                .open(table, secret, inherited)
                .get();
    }

    /** A file can lose single rows only while the table holds all that it gives. */
    private void readFilesAgain(LakeTable table) {
        if (table.target().spec().input().retractsRows()) {
            new Ledger(session, table.target()).markAllPartial();
        }
    }
}
