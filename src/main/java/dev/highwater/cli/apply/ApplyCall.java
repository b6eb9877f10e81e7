package dev.highwater.cli.apply;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.cli.client.Client;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A request to the route {@code apply}. Its definitions are records or trees of JSON. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ApplyCall(
        @Nullable Object source,
        List<?> tables,
        String otherTables,
        @Nullable FullRefresh fullRefresh,
        boolean onlyNew,
        boolean dryRun) {

    public static final String KEEP_OTHERS = "keep";

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record FullRefresh(@Nullable String processIncrementalFrom, List<String> allow) {}

    /** The answer is a {@link SourcePlan}. */
    public JsonNode send(Client client, String sourceName) {
        return client.post(Client.source(sourceName) + "/apply", this);
    }
}
