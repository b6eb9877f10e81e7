package dev.highwater.console.setup;

import dev.highwater.access.Caller;
import dev.highwater.access.Permission;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** The drafts of sources, for a caller who may set them up. */
@Component
record SourceDrafts(SessionDrafts drafts) {

    SourceDraft find(String draftId, Caller caller) {
        return permitted(drafts.find(draftId, SourceDraft.class).orElseThrow(SessionDrafts::gone), caller);
    }

    SourceDraft change(String draftId, Caller caller, Consumer<SourceDraft> change) {
        return drafts.change(draftId, SourceDraft.class, draft -> change.accept(permitted(draft, caller)));
    }

    /** The token's rights may have changed since the draft was begun. */
    private static SourceDraft permitted(SourceDraft draft, Caller caller) {
        Optional.ofNullable(draft.existing())
                .ifPresentOrElse(caller::requireSource, () -> caller.requireOnAllSources(Permission.ADMIN));
        return draft;
    }
}
