package dev.highwater.catalog;

import static java.util.Objects.requireNonNull;

import dev.highwater.definition.Fields;
import dev.highwater.model.HashSecret;
import dev.highwater.model.Violations;
import dev.highwater.store.query.CompanionLookup;
import dev.highwater.store.query.FeedReader;
import dev.highwater.store.query.FeedReader.FeedEntry;
import dev.highwater.store.query.FeedReader.Position;
import dev.highwater.store.query.KeyVersions;
import dev.highwater.store.query.TableRows;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import tools.jackson.databind.JsonNode;

/** Reads what a table has kept of its past: its history and its change feed. */
@Service
@Transactional(readOnly = true)
public class PastQueries {

    /** A page of the feed, and its newest commit. After the last page, a reader has all up to that one. */
    public record ChangePage(
            List<FeedEntry> items, @Nullable String next, long commit) {}

    private final Catalog catalog;
    private final Session session;
    private final HashSecret secret;

    PastQueries(Catalog catalog, JdbcClient jdbc, HashSecret secret) {
        this.secret = secret;
        this.catalog = catalog;
        this.session = new Session(jdbc);
    }

    public ChangePage changes(String source, String table, long since, PageRequest page) {
        return changes(source, table, since, Long.MAX_VALUE, page);
    }

    /** Those of one commit alone. */
    public ChangePage changesOf(String source, String table, long commit, PageRequest page) {
        if (commit < 1) {
            throw Violations.refusal("commit", "must be 1 or more");
        }
        return changes(source, table, commit - 1, commit, page);
    }

    private ChangePage changes(String source, String table, long since, long until, PageRequest page) {
        Target target = open(source, table);
        if (!target.spec().tracking().hasFeed()) {
            throw Violations.refusal("since", "cannot be followed, because the table has no changeFeed");
        }
        if (since < 0) {
            throw Violations.refusal("since", "must be the last commit that you have, or 0");
        }
        FeedReader.Found found = new FeedReader(session, target).after(position(since, page), page.fetchSize());
        Page<FeedEntry> entries = page.page(
                found.entries().stream()
                        .filter(entry -> entry.commit() <= until)
                        .toList(),
                entry -> List.of(Long.toString(entry.commit()), Long.toString(entry.entry())));
        return new ChangePage(entries.items(), entries.next(), found.newestCommit());
    }

    private static Position position(long since, PageRequest page) {
        if (page.after().isEmpty()) {
            return Position.endOf(since);
        }
        Position position = new Position(
                page.after(0, Long::valueOf).orElseThrow(),
                page.after(1, Long::valueOf).orElseThrow());
        if (position.commit() <= since) {
            throw PageRequest.badCursor();
        }
        return position;
    }

    public Page<JsonNode> rowsAsOf(String source, String table, String asOf, PageRequest page) {
        Target target = open(source, table);
        Violations violations = new Violations();
        Instant time = Fields.instant(asOf, "asOf", violations);
        if (!target.spec().tracking().history()) {
            violations.add("asOf", "cannot be answered, because the table has no history");
        }
        violations.throwIfAny();
        return TableQueries.pageOf(
                new TableRows(session, target)
                        .asOf(requireNonNull(time), page.after(), page.fetchSize())
                        .orElseThrow(PageRequest::badCursor),
                page);
    }

    /** Takes one value for each column of the key. Empty for a table without a history. */
    public Optional<KeyVersions> versions(String source, String table, List<String> key) {
        Target target = open(source, table);
        return target.spec().tracking().history()
                ? Optional.of(KeyVersions.of(
                        session,
                        target,
                        TableQueries.keyValues(
                                target, HashedKeys.of(session, target, secret).asHeld(key))))
                : Optional.empty();
    }

    /** The tables in which it lies, also those that have been turned off. */
    public List<String> tables(String source, String table) {
        return new CompanionLookup(session, open(source, table)).names();
    }

    private Target open(String source, String table) {
        session.limitLockWaits();
        return catalog.present(catalog.table(source, table));
    }
}
