package dev.highwater.console.setup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;

/** A source and its new tables on their way through the steps. Nothing of it is stored before the last one. */
final class SourceDraft implements SessionDrafts.Draft {

    private final String id;
    private final Purpose purpose;
    private SourceForm form;
    private @Nullable OpenedDefinition opened;
    private Candidates tables;
    private Step reached;
    private String folder;
    private LastPage lastPage;
    private boolean storageSubmitted;
    private boolean saved;

    @JsonCreator
    private SourceDraft(
            String id,
            Purpose purpose,
            SourceForm form,
            @Nullable OpenedDefinition opened,
            Candidates tables,
            Step reached,
            String folder,
            LastPage lastPage,
            boolean storageSubmitted,
            boolean saved) {
        this.id = id;
        this.purpose = purpose;
        this.form = form;
        this.opened = opened;
        this.tables = tables;
        this.reached = reached;
        this.folder = folder;
        this.lastPage = lastPage;
        this.storageSubmitted = storageSubmitted;
        this.saved = saved;
    }

    static SourceDraft of(SourceForm form) {
        return begin(Purpose.NEW_SOURCE, form, null);
    }

    static SourceDraft of(Purpose purpose, OpenedDefinition opened) {
        return begin(purpose, SourceForm.of(opened.definition(), Secrets.NONE), opened);
    }

    private static SourceDraft begin(Purpose purpose, SourceForm form, @Nullable OpenedDefinition opened) {
        // A stored source is complete, so every step of its edit is open at once.
        Step reached =
                purpose == Purpose.EDIT_SOURCE ? Step.SAVE : purpose.steps().get(0);
        return new SourceDraft(
                UUID.randomUUID().toString(),
                purpose,
                form,
                opened,
                Candidates.NONE,
                reached,
                "",
                LastPage.NONE,
                false,
                false);
    }

    @Override
    public String id() {
        return id;
    }

    public Purpose purpose() {
        return purpose;
    }

    public String title() {
        return switch (purpose) {
            case NEW_SOURCE -> "Add a data source";
            case EDIT_SOURCE -> "Edit the source";
            case ADD_TABLES -> "Add tables";
        };
    }

    public SourceForm form() {
        return form;
    }

    public Candidates tables() {
        return tables;
    }

    /** Where tables are looked for. */
    public String folder() {
        return folder;
    }

    /** The name of the stored source; null for a new one. */
    public @Nullable String existing() {
        return opened == null ? null : opened.definition().text("name");
    }

    public boolean hasReached(Step step) {
        return !reached.isBefore(step);
    }

    public boolean offers(Step step) {
        return purpose.steps().contains(step)
                && (step != Step.COLUMNS || !tables.selected().isEmpty());
    }

    public String address(Step step) {
        return "/console/setup/" + id + "/" + step.wireName();
    }

    public String address(Candidate table) {
        return address(Step.COLUMNS) + "?table=" + table.id();
    }

    public String previewAddress(Candidate table) {
        return "/console/setup/" + id + "/preview/" + table.id();
    }

    String jsonAddress(int table) {
        return "/console/setup/" + id + "/json/" + table;
    }

    /** Null on the first step. */
    public @Nullable Step before(Step step) {
        return offered()
                .filter(each -> each.isBefore(step))
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    Step after(Step step) {
        return offered().filter(step::isBefore).findFirst().orElse(Step.SAVE);
    }

    @Nullable
    OpenedDefinition opened() {
        return opened;
    }

    /** Until then the storage's inputs are not filled in yet, rather than wrong. */
    boolean isStorageSubmitted() {
        return storageSubmitted;
    }

    boolean isSaved() {
        return saved;
    }

    /** Whether tables were found, but not where the draft now says. */
    boolean hasMoved() {
        return tables.foundAt() != null && !tables.foundAt().equals(place());
    }

    Candidates.Place place() {
        return new Candidates.Place(form.location(), folder);
    }

    /** A digest of what the page of a step shows. */
    String stateOf(Step step, @Nullable Integer table) {
        return switch (step) {
            case STORAGE, SCHEDULE -> DraftJson.digest(form.stored().inputs());
            case BROWSE -> "";
            case TABLES ->
                DraftJson.digest(tables.all().stream()
                        .map(each -> List.of(each.id(), each.selected()))
                        .toList());
            case COLUMNS ->
                DraftJson.digest(tables.find(table).stream()
                        .map(each -> List.of(each.form(), each.remarks()))
                        .toList());
            case SAVE -> DraftJson.digest(form.stored().inputs(), tables.selected());
        };
    }

    /** @param submitted whether a button was pressed */
    void take(Step step, @Nullable Integer table, MultiValueMap<String, String> posted, boolean submitted) {
        String before = stateOf(step, table);
        // The last step has hardly any inputs. What counts there is that it has shown what is saved.
        if (step == Step.SAVE && !lastPage.isKnownTo(posted, before)) {
            throw LastPage.refusal(
                    "This form has been changed in another tab since it was shown here, so this tab has saved nothing");
        }
        switch (step) {
            case BROWSE -> folder = requireNonNullElse(posted.getFirst("path"), folder);
            case TABLES -> tables = tables.selecting(posted);
            case COLUMNS -> tables = tables.with(table(table).with(posted));
            case STORAGE, SCHEDULE, SAVE -> form = form.with(posted, submitted && !saved);
        }
        String after = stateOf(step, table);
        if (saved && (step != Step.SAVE || !submitted || !before.equals(after))) {
            throw alreadySaved();
        }
        lastPage = lastPage.next(posted, before, after);
        storageSubmitted |= submitted;
        if (step == Step.STORAGE && submitted && !tables.within(form.location()).equals(tables)) {
            tables = tables.within(form.location());
            folder = "";
            reached = Step.BROWSE;
        }
    }

    Candidate table(@Nullable Integer table) {
        return tables.find(table)
                .orElseThrow(() -> new HighwaterException(
                        ErrorCode.NOT_FOUND,
                        "This table is no longer among those that were found. Go back to their list"));
    }

    /** For a change that no page of the steps has made, and so none knows of. */
    void changeTables(UnaryOperator<Candidates> change) {
        if (saved) {
            throw alreadySaved();
        }
        tables = change.apply(tables);
        lastPage = LastPage.NONE;
    }

    /** Its page is told by the form's version if it has to be loaded again. */
    void changeTable(Candidate table) {
        LastPage known = lastPage;
        changeTables(all -> all.with(table));
        lastPage = known;
    }

    void reach(Step step) {
        reached = hasReached(step) ? reached : step;
    }

    /** Puts this draft's changes on top of the definition that someone else has saved. */
    void catchUpWith(OpenedDefinition present) {
        OpenedDefinition before = requireNonNull(opened);
        form = SourceForm.of(form.definition().onTopOf(present.definition(), before.definition()), form.secrets());
        opened = present;
    }

    /** Forgets the secrets. The draft stays, so that a second click on the button saves nothing twice. */
    void finish() {
        form = new SourceForm(form.form(), form.webhooks(), Secrets.NONE);
        saved = true;
    }

    private static HighwaterException alreadySaved() {
        return new HighwaterException(
                ErrorCode.PRECONDITION_FAILED,
                "This form has been saved from another tab, so nothing was taken from this one. Make the change in the source or the table");
    }

    private Stream<Step> offered() {
        return purpose.steps().stream().filter(this::offers);
    }
}
