package dev.highwater.console.setup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.access.Caller;
import dev.highwater.catalog.Applier;
import dev.highwater.catalog.ApplyRequest;
import dev.highwater.console.ApiRequest;
import dev.highwater.console.Routes;
import dev.highwater.model.Guard;
import dev.highwater.refresh.RefreshRequest;
import dev.highwater.refresh.Refreshes;
import dev.highwater.web.Submitted;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** The last step: the requests that a draft stands for, in one transaction. */
@Service
class SourceSaver {

    private final Applier applier;
    private final Refreshes refreshes;

    SourceSaver(Applier applier, Refreshes refreshes) {
        this.applier = applier;
        this.refreshes = refreshes;
    }

    @Transactional
    void save(SourceDraft draft, Caller caller) {
        String name = nameOf(draft);
        String eTag = draft.purpose() == Purpose.EDIT_SOURCE
                ? requireNonNull(draft.opened()).eTag()
                : null;
        applier.apply(name, bodyOf(draft, draft.form().toSend()).as(ApplyRequest.class), eTag, caller);
        firstLoad(draft).ifPresent(request -> refreshes.request(name, Submitted.of(request), null, caller));
    }

    static List<ApiRequest> requests(SourceDraft draft) {
        List<ApiRequest> requests = new ArrayList<>();
        requests.add(new ApiRequest(
                draft.title(),
                "POST",
                route(draft) + "/apply",
                bodyOf(draft, draft.form().toShow()).json()));
        firstLoad(draft)
                .ifPresent(request ->
                        requests.add(new ApiRequest("Load the tables", "POST", route(draft) + "/refreshes", request)));
        return requests;
    }

    static ApiRequest sourceRequest(SourceDraft draft) {
        JsonNode body = draft.form().toShow().json();
        return draft.existing() == null
                ? new ApiRequest("Add the source", "POST", "/sources", body)
                : new ApiRequest("Edit the source", "PUT", route(draft), body);
    }

    static ApiRequest tableRequest(SourceDraft draft, Candidate table) {
        String name = table.form().name();
        JsonNode body = bodyOf(table).json();
        return table.form().takesOver()
                ? new ApiRequest(
                        "Take over the table " + name,
                        "PUT",
                        route(draft) + "/tables/" + UriUtils.encode(name, StandardCharsets.UTF_8),
                        body)
                : new ApiRequest("Add the table " + name, "POST", route(draft) + "/tables", body);
    }

    private static DefinitionJson bodyOf(SourceDraft draft, DefinitionJson source) {
        DefinitionJson body = DefinitionJson.empty();
        if (draft.purpose() != Purpose.ADD_TABLES) {
            body.set("source", source.json());
        }
        if (draft.purpose() != Purpose.EDIT_SOURCE) {
            ArrayNode tables = body.json().putArray("tables");
            draft.tables().selected().forEach(table -> tables.add(bodyOf(table).json()));
            body.json().put("onlyNew", true);
        }
        return body;
    }

    private static DefinitionJson bodyOf(Candidate table) {
        DefinitionJson body = table.form().definition();
        if (table.form().takesOver()) {
            body.set("fullRefresh.allow", List.of(Guard.TARGET_EXISTS.name()));
        }
        return body;
    }

    /** The name may not be valid yet. */
    static String route(SourceDraft draft) {
        return Routes.source(UriUtils.encode(nameOf(draft), StandardCharsets.UTF_8));
    }

    private static String nameOf(SourceDraft draft) {
        return requireNonNullElse(draft.existing(), draft.form().name());
    }

    /** With the schedule on, a new table is loaded unasked. A takeover has a refresh of its own. */
    private static Optional<RefreshRequest> firstLoad(SourceDraft draft) {
        List<String> names = draft.tables().selected().stream()
                .filter(table -> !table.form().takesOver())
                .map(table -> table.form().name())
                .toList();
        SourceValues values = draft.form().form().values();
        return names.isEmpty() || values.schedule.enabled || !values.loadNow
                ? Optional.empty()
                : Optional.of(new RefreshRequest(null, names, null, null, null, null));
    }
}
