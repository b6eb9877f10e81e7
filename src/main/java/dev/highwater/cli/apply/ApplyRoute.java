package dev.highwater.cli.apply;

import dev.highwater.cli.client.Client;
import dev.highwater.cli.client.Json;
import dev.highwater.cli.client.Refused;
import dev.highwater.cli.files.SourceFiles;
import dev.highwater.cli.shell.CommandFailure;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Sends the files of a source to the service, and says where in them it has found fault. */
record ApplyRoute(Client client, Consent consent) {

    /** Fails with the faults of all sources. */
    List<JsonNode> plan(List<SourceFiles> sources) {
        List<JsonNode> plans = new ArrayList<>();
        List<CommandFailure> failures = new ArrayList<>();
        for (SourceFiles source : sources) {
            try {
                plans.add(send(source, true));
            } catch (FileFaults faults) {
                failures.add(faults);
            }
        }
        if (!failures.isEmpty()) {
            throw new CommandFailure(
                    failures.get(0).status(),
                    failures.stream().flatMap(each -> each.lines().stream()).toList());
        }
        return plans;
    }

    SourcePlan apply(SourceFiles source) {
        return Json.as(send(source, false), SourcePlan.class);
    }

    private JsonNode send(SourceFiles files, boolean dryRun) {
        ApplyCall call = new ApplyCall(
                files.source().orElse(null),
                files.tables(),
                files.source().isPresent() ? consent.otherTables() : ApplyCall.KEEP_OTHERS,
                consent.fullRefresh ? new ApplyCall.FullRefresh(consent.cutoff, consent.allow) : null,
                false,
                dryRun);
        try {
            return call.send(client, files.name());
        } catch (Refused refused) {
            if (refused.code().equals("UNAUTHORIZED")) {
                throw refused;
            }
            throw new FileFaults(refused, files);
        }
    }
}
