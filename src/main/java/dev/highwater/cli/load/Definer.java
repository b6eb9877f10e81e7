package dev.highwater.cli.load;

import static dev.highwater.cli.apply.ApplyCall.KEEP_OTHERS;

import dev.highwater.cli.apply.ApplyCall;
import dev.highwater.cli.apply.ApplyCall.FullRefresh;
import dev.highwater.cli.apply.FileFaults;
import dev.highwater.cli.apply.SourcePlan;
import dev.highwater.cli.apply.SourcePlan.Step;
import dev.highwater.cli.client.Client;
import dev.highwater.cli.client.Json;
import dev.highwater.cli.client.Refused;
import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.Guard;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Saves definitions in one source, which it makes along with the first of them, and notes the refreshes that this queues. */
final class Definer {

    private final Client client;
    private final NewSource source;
    private final Set<String> created = new LinkedHashSet<>();
    private final Set<String> changed = new LinkedHashSet<>();
    private final Map<String, String> refreshIdByTable = new LinkedHashMap<>();
    private final Set<String> earlierRefreshIds = new LinkedHashSet<>();
    private boolean sourceExists;

    Definer(Client client, NewSource source, boolean sourceExists) {
        this.client = client;
        this.source = source;
        this.sourceExists = sourceExists;
    }

    /** Wholly or not at all. The source's other tables stay. */
    void apply(GivenFiles files, boolean allowsFullRefresh, List<Guard> allow) {
        Object definition = files.source().map(Object.class::cast).orElse(sourceIfNew());
        FullRefresh full = allowsFullRefresh
                ? new FullRefresh(null, allow.stream().map(Guard::name).toList())
                : null;
        try {
            if (full == null) {
                refuseFullRefreshes(
                        files, send(new ApplyCall(definition, files.tables(), KEEP_OTHERS, null, false, true)));
            }
            save(new ApplyCall(definition, files.tables(), KEEP_OTHERS, full, false, false));
        } catch (Refused refused) {
            throw new FileFaults(refused, files.content());
        }
    }

    /** Replaces no definition. A table that is refused stops no other, and gets a line in the answer. */
    List<String> add(List<TableDefinition> tables) {
        if (tables.isEmpty()) {
            return List.of();
        }
        try {
            save(new ApplyCall(sourceIfNew(), tables, KEEP_OTHERS, null, true, false));
            return List.of();
        } catch (Refused refused) {
            int half = tables.size() / 2;
            return half == 0
                    ? List.of(
                            "%s.%s: failed"
                                    .formatted(source.name(), tables.get(0).name()),
                            "  error %s: %s".formatted(refused.code(), refused.detail()))
                    : Stream.concat(
                                    add(tables.subList(0, half)).stream(),
                                    add(tables.subList(half, tables.size())).stream())
                            .toList();
        }
    }

    boolean sourceExists() {
        return sourceExists;
    }

    Set<String> created() {
        return created;
    }

    Set<String> changed() {
        return changed;
    }

    Map<String, String> refreshIdByTable() {
        return refreshIdByTable;
    }

    /** Those that the given tables were waiting for already. This instance runs one only if a job of its own is behind it. */
    Set<String> earlierRefreshIds() {
        return earlierRefreshIds;
    }

    private static void refuseFullRefreshes(GivenFiles files, List<Step> plan) {
        List<String> lines = new ArrayList<>();
        for (int index = 0; index < plan.size(); index++) {
            Step step = plan.get(index);
            if (!step.fieldsNeedingFullRefresh().isEmpty()) {
                lines.add("%s: %s needs a full refresh for %s"
                        .formatted(
                                files.content().placeOf("tables[" + index + "]"),
                                step.name(),
                                String.join(", ", step.fieldsNeedingFullRefresh())));
            }
        }
        if (!lines.isEmpty()) {
            lines.add("Nothing was changed. Add --full-refresh to read all files of such a table again.");
            throw new CommandFailure(ExitStatus.FAILED, lines);
        }
    }

    private @Nullable NewSource sourceIfNew() {
        return sourceExists ? null : source;
    }

    private void save(ApplyCall call) {
        for (Step step : send(call)) {
            if (step.is("create")) {
                created.add(step.name());
            } else if (step.is("change")) {
                changed.add(step.name());
            }
            if (step.refreshId() != null && step.is("none")) {
                earlierRefreshIds.add(step.refreshId());
            } else if (step.refreshId() != null) {
                refreshIdByTable.put(step.name(), step.refreshId());
            }
        }
        sourceExists = true;
    }

    private List<Step> send(ApplyCall call) {
        return Json.as(call.send(client, source.name()), SourcePlan.class).tables();
    }
}
