package dev.highwater.console.setup;

import static java.util.Objects.requireNonNull;

import dev.highwater.access.Caller;
import dev.highwater.console.FormErrors;
import dev.highwater.console.Routes;
import dev.highwater.discovery.FolderItem;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** What the buttons of the steps do. Each gives the address to go on to, and leaves a word for that page. */
@Component
record StepMoves(StepChecks checks, DraftLake lake, SourceSaver saver, SessionDrafts drafts) {

    private static final int NAMES_SHOWN = 4;

    /** @param button {@code next}, {@code test}, a step, or the id of a table to review */
    String press(String button, Step step, SourceDraft draft, Caller caller, RedirectAttributes flash) {
        if (button.matches("[0-9]{1,9}")) {
            return draft.address(Step.COLUMNS) + "?table=" + button;
        }
        return switch (button) {
            case "test" -> {
                connects(draft, caller, flash);
                yield draft.address(Step.STORAGE) + "#connection";
            }
            case "next" -> next(step, draft, caller, flash);
            default -> go(step, Step.named(button), draft, caller, flash);
        };
    }

    private String next(Step step, SourceDraft draft, Caller caller, RedirectAttributes flash) {
        if (step == Step.BROWSE) {
            return findTables(draft, caller, flash);
        }
        Optional<String> fault = refuseBefore(draft.after(step), draft, caller, flash);
        if (fault.isPresent()) {
            return fault.get();
        }
        if (step == Step.SAVE) {
            return save(draft, caller, flash);
        }
        // A stored source's schedule can be edited while its storage is down.
        if (step == Step.STORAGE && draft.purpose() == Purpose.NEW_SOURCE && !connects(draft, caller, flash)) {
            return draft.address(step) + "#connection";
        }
        return reach(draft.after(step), draft);
    }

    private String findTables(SourceDraft draft, Caller caller, RedirectAttributes flash) {
        Optional<String> fault = refuseBefore(Step.BROWSE, draft, caller, flash);
        if (fault.isPresent()) {
            return fault.get();
        }
        try {
            UnaryOperator<Candidates> found = lake.discover(draft, caller);
            return change(draft, open -> {
                        open.changeTables(found);
                        open.reach(Step.TABLES);
                    })
                    .address(Step.TABLES);
        } catch (HighwaterException refused) {
            flash.addFlashAttribute("refusal", FormErrors.of(refused));
            return draft.address(Step.BROWSE);
        }
    }

    /** Going back is always possible, whatever has been typed. */
    private String go(Step from, Step to, SourceDraft draft, Caller caller, RedirectAttributes flash) {
        if (from == Step.BROWSE && from.isBefore(to) && draft.hasMoved()) {
            return findTables(draft, caller, flash);
        }
        return from.isBefore(to)
                ? refuseBefore(to, draft, caller, flash).orElseGet(() -> reach(to, draft))
                : draft.address(to);
    }

    private String reach(Step step, SourceDraft draft) {
        if (!draft.hasReached(step)) {
            change(draft, open -> open.reach(step));
        }
        return draft.address(step);
    }

    private SourceDraft change(SourceDraft draft, Consumer<SourceDraft> change) {
        return drafts.change(draft.id(), SourceDraft.class, change);
    }

    private Optional<String> refuseBefore(Step step, SourceDraft draft, Caller caller, RedirectAttributes flash) {
        Optional<StepChecks.Fault> fault = checks.firstBefore(step, draft, caller);
        fault.ifPresent(found -> flash.addFlashAttribute("refusal", found.errors()));
        return fault.map(StepChecks.Fault::address);
    }

    private boolean connects(SourceDraft draft, Caller caller, RedirectAttributes flash) {
        try {
            List<String> names = lake.browse(draft, "", List.of(), caller).items().stream()
                    .map(FolderItem::name)
                    .toList();
            lake.namespaces(draft, caller).ifPresent(found -> flash.addFlashAttribute("namespaces", firstOf(found)));
            flash.addFlashAttribute("connected", firstOf(names));
            return true;
        } catch (HighwaterException refused) {
            flash.addFlashAttribute(FormErrors.isBusy(refused) ? "refusal" : "unconnected", FormErrors.of(refused));
            return false;
        }
    }

    private static String firstOf(List<String> names) {
        return names.size() > NAMES_SHOWN
                ? String.join(", ", names.subList(0, NAMES_SHOWN)) + " and more"
                : String.join(", ", names);
    }

    private String save(SourceDraft draft, Caller caller, RedirectAttributes flash) {
        try {
            change(draft, open -> {
                if (!open.stateOf(Step.SAVE, null).equals(draft.stateOf(Step.SAVE, null))) {
                    throw LastPage.refusal("This form has just been changed in another tab, so nothing was saved");
                }
                if (!open.isSaved()) {
                    saver.save(open, caller);
                    open.finish();
                }
            });
            flash.addFlashAttribute(
                    "notice", draft.purpose() == Purpose.ADD_TABLES ? "The tables are added." : "The source is saved.");
            return Routes.page(SourceSaver.route(draft));
        } catch (HighwaterException refused) {
            flash.addFlashAttribute("refusal", explain(refused, draft));
            return draft.address(Step.SAVE);
        }
    }

    private FormErrors explain(HighwaterException refused, SourceDraft draft) {
        OpenedDefinition opened = draft.opened();
        if (opened != null && refused.failure().code() == ErrorCode.PRECONDITION_FAILED) {
            OpenedDefinition present = OpenedDefinition.of(requireNonNull(lake.present(draft)));
            if (!present.eTag().equals(opened.eTag())) {
                change(draft, open -> open.catchUpWith(present));
                return opened.overtakenBy(present);
            }
        }
        return FormErrors.of(refused);
    }
}
