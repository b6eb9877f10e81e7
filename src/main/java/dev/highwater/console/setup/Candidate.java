package dev.highwater.console.setup;

import dev.highwater.model.Producer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;

/**
 * A table that discovery has proposed.
 *
 * @param producer what wrote its files, if discovery has recognised that
 * @param splitBy the {@linkplain TableForm#split way of splitting the files} that its columns were last looked for with
 */
record Candidate(
        int id,
        DefinitionJson proposed,
        @Nullable Producer producer,
        TableForm form,
        List<Remark> remarks,
        Standing standing,
        boolean selected,
        String splitBy) {

    enum Standing {
        READY,
        /** A table of the source reads the same files. */
        ALREADY_LOADED,
        NEEDS_A_DECISION,
        /** It was edited, and then another folder was chosen. */
        FROM_ANOTHER_FOLDER
    }

    static Candidate of(int id, Proposal proposal, Standing standing, boolean selected) {
        TableForm form = TableForm.of(proposal.definition());
        return new Candidate(
                id,
                proposal.definition(),
                proposal.producer(),
                form,
                proposal.remarks(),
                standing,
                selected,
                form.split());
    }

    public List<Remark> decisions() {
        return remarks.stream().filter(Remark::isDecision).toList();
    }

    public List<Remark> openDecisions() {
        return remarks.stream().filter(Remark::isOpen).toList();
    }

    public List<Remark> notes() {
        return remarks.stream().filter(remark -> !remark.isDecision()).toList();
    }

    /** Those that stand at no column. */
    public List<Remark> generalNotes() {
        List<String> columns = form.shown().stream().map(ColumnRow::id).toList();
        return notes().stream()
                .filter(note -> note.column() == null || !columns.contains(note.column()))
                .toList();
    }

    public List<Remark> notesOn(ColumnRow row) {
        return notes().stream().filter(note -> row.id().equals(note.column())).toList();
    }

    /** The box by which a decision is marked as made. */
    public String inputOf(Remark decision) {
        return "decided." + remarks.indexOf(decision);
    }

    public Review review() {
        return Review.ofTable(form);
    }

    Candidate with(MultiValueMap<String, String> posted) {
        List<Remark> marked = new ArrayList<>(remarks);
        marked.replaceAll(remark -> Form.last(posted, inputOf(remark))
                .filter(box -> remark.isDecision())
                .map(box -> remark.decided(Boolean.parseBoolean(box)))
                .orElse(remark));
        return new Candidate(id, proposed, producer, form.with(posted), marked, standing, selected, splitBy);
    }

    Candidate with(Standing next, boolean wanted) {
        return new Candidate(id, proposed, producer, form, remarks, next, wanted, splitBy);
    }

    /** With a form whose columns are meant for its CSV settings. */
    Candidate settled(TableForm next, List<Remark> said) {
        return new Candidate(id, proposed, producer, next, said, standing, selected, next.split());
    }

    /** Whether its files are now split in another way than the one that gave its columns. */
    boolean hasStaleColumns() {
        return hasSampledColumns() && !form.split().equals(splitBy);
    }

    /** Those that a Common Data Model declares are not to be replaced by what the files suggest. */
    public boolean hasSampledColumns() {
        return producer != Producer.COMMON_DATA_MODEL;
    }

    boolean isEdited() {
        return !form.definition().equals(proposed)
                || remarks.stream().anyMatch(each -> each.kind() == Remark.Kind.DECIDED);
    }

    boolean readsSameFilesAs(DefinitionJson table) {
        return proposed.get("input").equals(table.get("input"));
    }
}
