package dev.highwater.console.setup;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.highwater.catalog.LakeTable;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.model.Guard;
import dev.highwater.refresh.History;
import dev.highwater.refresh.Refresh;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;

/** An edit of a stored table, until it is saved. */
final class TableDraft implements SessionDrafts.Draft {

    private final String id;
    private final long tableId;
    private OpenedDefinition opened;
    private TableForm form;
    private FullRefreshChoice choice;
    private @Nullable StartedRefresh lastRefresh;
    private LastPage lastPage;

    @JsonCreator
    private TableDraft(
            String id,
            long tableId,
            OpenedDefinition opened,
            TableForm form,
            FullRefreshChoice choice,
            @Nullable StartedRefresh lastRefresh,
            LastPage lastPage) {
        this.id = id;
        this.tableId = tableId;
        this.opened = opened;
        this.form = form;
        this.choice = choice;
        this.lastRefresh = lastRefresh;
        this.lastPage = lastPage;
    }

    static TableDraft of(LakeTable table) {
        OpenedDefinition opened = OpenedDefinition.of(table);
        return new TableDraft(
                UUID.randomUUID().toString(),
                table.id(),
                opened,
                TableForm.of(opened.definition()),
                FullRefreshChoice.NONE,
                null,
                LastPage.NONE);
    }

    @Override
    public String id() {
        return id;
    }

    boolean isOf(LakeTable table) {
        return table.id() == tableId;
    }

    OpenedDefinition opened() {
        return opened;
    }

    TableForm form() {
        return form;
    }

    /** As far as the page shows it. */
    FullRefreshChoice choice() {
        return choice.within(form.input());
    }

    @Nullable
    StartedRefresh lastRefresh() {
        return lastRefresh;
    }

    /** A digest of what its page shows. */
    String state() {
        return DraftJson.digest(form, choice.confirming(List.of()));
    }

    void take(MultiValueMap<String, String> posted) {
        String before = state();
        form = form.with(posted);
        choice = choice.with(posted);
        lastPage = lastPage.next(posted, before, state());
    }

    /** Opens the form anew, with this definition in it. */
    void replace(DefinitionJson definition) {
        form = TableForm.of(definition);
        lastPage = LastPage.NONE;
    }

    /** For an edit that goes on after its refresh has saved it. */
    void forgetRefresh() {
        lastRefresh = null;
    }

    /** Takes up a full refresh where it ended. */
    void recall(Refresh refresh, History.FullRequest asked) {
        form = TableForm.of(asked.edit() == null ? opened.definition() : DefinitionJson.of(asked.edit()));
        choice = FullRefreshChoice.repeating(asked.request()).confirming(refresh.stillLifted());
        lastRefresh = new StartedRefresh(refresh.id(), subject(), refresh.allow());
    }

    /** @param present the table now, which has the edit already unless that waits for its refresh */
    void sent(OpenedDefinition present, @Nullable StartedRefresh started) {
        lastRefresh = started;
        opened = present;
        choice = choice.confirming(started == null ? List.of() : started.lifted());
    }

    /** Puts this draft's changes on top of the definition that someone else has saved. */
    void catchUpWith(OpenedDefinition present) {
        replace(form.definition().onTopOf(present.definition(), opened.definition()));
        choice = choice.confirming(List.of());
        opened = present;
    }

    DefinitionJson subject() {
        return request(List.of(), false);
    }

    /** The body of the PUT. */
    DefinitionJson request(List<Guard> allow, boolean dryRun) {
        DefinitionJson body = form.definition();
        if (choice.asked()) {
            FullRefreshDefinition refresh = new FullRefreshDefinition(
                    choice().cutoff(), allow.isEmpty() ? null : allow, null, dryRun ? true : null);
            body.set(FullRefreshChoice.ASKED, DefinitionJson.of(refresh).json().removeNulls());
        }
        return body;
    }
}
