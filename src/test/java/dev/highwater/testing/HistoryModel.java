package dev.highwater.testing;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rules of a history in plain Java. It takes each key's changes in the table's order. */
public final class HistoryModel {

    /** {@link Instant#MIN} stands for {@code -infinity}. */
    public record Version(
            int id, String values, Instant from, @Nullable Instant to) {}

    private record Change(@Nullable String values, Instant at) {}

    private final Map<Integer, List<Change>> changes = new TreeMap<>();

    /** Begins a version, or without values only ends one. */
    public void change(int id, @Nullable String values, Instant at) {
        List<Change> ofKey = changes.computeIfAbsent(id, first -> new ArrayList<>());
        ofKey.add(new Change(values, Collections.max(List.of(at, last(id).at()))));
    }

    /** Changes each key by which these rows differ from the open versions. */
    public void become(Map<Integer, String> rows, Instant at) {
        Set<Integer> keys = new HashSet<>(changes.keySet());
        keys.addAll(rows.keySet());
        keys.stream()
                .filter(id -> !Objects.equals(rows.get(id), last(id).values()))
                .forEach(id -> change(id, rows.get(id), at));
    }

    /** By key and time. */
    public List<Version> versions() {
        List<Version> versions = new ArrayList<>();
        changes.forEach((id, ofKey) -> {
            for (int i = 0; i < ofKey.size(); i++) {
                Change change = ofKey.get(i);
                Instant end = i + 1 < ofKey.size() ? ofKey.get(i + 1).at() : null;
                if (change.values() != null && !change.at().equals(end)) {
                    versions.add(new Version(id, change.values(), change.at(), end));
                }
            }
        });
        return versions;
    }

    private Change last(int id) {
        List<Change> ofKey = changes.getOrDefault(id, List.of());
        return ofKey.isEmpty() ? new Change(null, Instant.MIN) : ofKey.get(ofKey.size() - 1);
    }
}
