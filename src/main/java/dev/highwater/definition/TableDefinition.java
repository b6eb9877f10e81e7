package dev.highwater.definition;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.Column;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.Grain;
import dev.highwater.model.Input;
import dev.highwater.model.InputType;
import dev.highwater.model.Layout;
import dev.highwater.model.Limits;
import dev.highwater.model.OrderField;
import dev.highwater.model.Policies;
import dev.highwater.model.Policies.OnBadRow;
import dev.highwater.model.Policies.OnDuplicateKey;
import dev.highwater.model.Policies.OnNewColumn;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TargetName;
import dev.highwater.model.Tracking;
import dev.highwater.model.UnstoredColumn;
import dev.highwater.model.Violations;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.IntNode;

@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(requiredProperties = {"name", "input", "columns"})
public record TableDefinition(
        @Nullable String name,
        @Nullable InputDefinition input,
        @Nullable TargetDefinition target,
        @Nullable CsvDefinition csv,
        @Nullable List<ColumnDefinition> columns,
        @Nullable List<String> primaryKey,
        @Nullable String lastUpdated,
        @Nullable String timeZone,
        @Nullable List<ConditionDefinition> filter,
        @Nullable List<CheckDefinition> checks,
        @Nullable OnBadRow onBadRow,
        @Nullable JsonNode maxBadPercent,
        @Nullable OnDuplicateKey onDuplicateKey,
        @Nullable OnNewColumn onNewColumn,
        @Nullable String staleAfter,
        @Nullable JsonNode maxDeletePercent,
        @Nullable PartitionByDefinition partitionBy,
        @Nullable List<String> clusterBy,
        @Nullable DistributeByDefinition distributeBy,
        @Nullable String loadedAt,
        @Nullable ChangeFeedDefinition changeFeed,
        @Nullable HistoryDefinition history,
        @Nullable FullRefreshDefinition fullRefresh) {

    private static final Duration MAX_STALE_AFTER = Duration.ofDays(3650);

    public record PartitionByDefinition(
            @Nullable String column, @Nullable Grain grain) {}

    public record DistributeByDefinition(
            @Nullable String column, @Nullable Integer buckets) {}

    public TableDefinition {
        maxBadPercent = Fields.unlessNull(maxBadPercent);
        maxDeletePercent = Fields.unlessNull(maxDeletePercent);
    }

    /** A definition that leaves every other field to its default, but for the guard that its kind of input should have. */
    public static TableDefinition of(
            @Nullable String name,
            InputDefinition input,
            @Nullable CsvDefinition csv,
            List<ColumnDefinition> columns,
            @Nullable List<String> primaryKey,
            @Nullable String lastUpdated) {
        return new TableDefinition(
                name,
                input,
                null,
                csv,
                columns,
                primaryKey,
                lastUpdated,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                input.type() != null && input.type().needsDeleteLimit()
                        ? IntNode.valueOf(Policies.USUAL_MAX_DELETE_PERCENT)
                        : null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    /** The definition as it is stored: under the given name unless it has its own, and without the request to refresh. */
    public TableDefinition stored(@Nullable String defaultName) {
        return new TableDefinition(
                name == null ? defaultName : name,
                input,
                target,
                csv,
                columns,
                primaryKey,
                lastUpdated,
                timeZone,
                filter,
                checks,
                onBadRow,
                maxBadPercent,
                onDuplicateKey,
                onNewColumn,
                staleAfter,
                maxDeletePercent,
                partitionBy,
                clusterBy,
                distributeBy,
                loadedAt,
                changeFeed,
                history,
                null);
    }

    /** Resolves a definition that is known to be valid, such as a stored one. */
    public TableSpec spec() {
        return resolve(new Violations());
    }

    /** Resolves a definition that has just been sent, and checks its fields against each other. */
    public TableSpec validate(Limits limits, Violations violations) {
        TableSpec spec = resolve(violations);
        new TableRules(this, spec, violations).check(limits);
        return spec;
    }

    private TableSpec resolve(Violations violations) {
        String tableName = Fields.name(name, violations);
        if (input == null) {
            violations.add("input", "is required");
        }
        Input resolvedInput = input == null ? InputDefinition.UNKNOWN : input.resolve(violations);
        List<Column> resolved = Fields.each(columns, "columns", (column, field) -> column.resolve(field, violations));
        List<ColumnDefinition> sent = Fields.elements(columns);
        List<Column> stored = new ArrayList<>();
        List<UnstoredColumn> unstored = new ArrayList<>();
        for (int position = 0; position < resolved.size(); position++) {
            if (sent.get(position).isLeftOut()) {
                unstored.add(new UnstoredColumn(resolved.get(position), position));
            } else {
                stored.add(resolved.get(position));
            }
        }
        return new TableSpec(
                tableName,
                resolvedInput,
                csv == null ? CsvDialect.DEFAULT : csv.resolve(violations),
                List.copyOf(stored),
                List.copyOf(unstored),
                Fields.elements(primaryKey),
                ranksByLastUpdated(resolvedInput) ? lastUpdated : null,
                Fields.zone(timeZone, "timeZone", violations),
                Fields.each(filter, "filter", (condition, field) -> condition.resolve(resolved, field, violations)),
                policies(resolvedInput.type(), violations),
                layout(violations),
                tracking(violations),
                Fields.each(checks, "checks", (check, field) -> check.resolve(resolved, field, violations)),
                target == null ? TargetName.of(tableName) : target.resolve(tableName, violations));
    }

    private Tracking tracking(Violations violations) {
        boolean hasHistory = history != null && history.isOn(violations);
        OrderField timeField = history == null ? null : history.resolveTimeField(violations);
        return new Tracking(
                loadedAt,
                changeFeed == null ? null : changeFeed.resolve(violations),
                hasHistory,
                hasHistory ? timeField : null);
    }

    private static boolean ranksByLastUpdated(Input input) {
        return input.type().keys() != InputType.Keys.UNIQUE
                && input.changeFields()
                        .map(fields -> fields.orderBy().isEmpty())
                        .orElse(true);
    }

    private Policies policies(InputType type, Violations violations) {
        return new Policies(
                requireNonNullElse(onBadRow, Policies.DEFAULT.onBadRow()),
                maxBadPercent == null
                        ? Policies.DEFAULT.maxBadPercent()
                        : percent(maxBadPercent, "maxBadPercent", violations),
                requireNonNullElse(onDuplicateKey, Policies.DEFAULT.onDuplicateKey()),
                requireNonNullElse(onNewColumn, Policies.DEFAULT.onNewColumn()),
                staleAfter(violations),
                maxDeletePercent == null
                        ? type.defaultDeleteLimit()
                        : Double.valueOf(percent(maxDeletePercent, "maxDeletePercent", violations)));
    }

    private static double percent(JsonNode sent, String field, Violations violations) {
        double percent = sent.isNumber() ? sent.decimalValue().doubleValue() : -1;
        if (percent < 0 || percent > 100) {
            violations.add(field, "must be a number from 0 to 100");
        }
        return percent;
    }

    private @Nullable Duration staleAfter(Violations violations) {
        if (staleAfter == null) {
            return null;
        }
        Duration duration = Fields.duration(staleAfter, MAX_STALE_AFTER, "staleAfter", violations);
        if (duration.isZero()) {
            violations.add("staleAfter", "must be longer than 0; leave it out for a table that is never stale");
        }
        return duration;
    }

    private Layout layout(Violations violations) {
        return new Layout(
                partitionBy == null
                        ? null
                        : new Layout.PartitionBy(
                                Fields.required(partitionBy.column(), "", "partitionBy.column", violations),
                                Fields.required(partitionBy.grain(), Grain.DAY, "partitionBy.grain", violations)),
                Fields.elements(clusterBy),
                distributeBy == null
                        ? null
                        : new Layout.DistributeBy(
                                Fields.required(distributeBy.column(), "", "distributeBy.column", violations),
                                Fields.required(distributeBy.buckets(), 2, "distributeBy.buckets", violations)));
    }
}
