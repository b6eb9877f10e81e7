package dev.highwater.console.setup;

import static java.util.stream.Collectors.toSet;

import dev.highwater.console.setup.Candidate.Standing;
import dev.highwater.discovery.Discovery;
import dev.highwater.input.propose.Note;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;

/**
 * The tables that were found for one draft.
 *
 * @param remarks about files for which no table is proposed
 * @param foundAt null until tables have been looked for
 */
record Candidates(
        List<Candidate> all,
        List<String> remarks,
        int lastId,
        @Nullable Place foundAt) {

    static final Candidates NONE = new Candidates(List.of(), List.of(), 0, null);

    /** A folder of a storage. */
    record Place(DefinitionJson storage, String folder) {}

    public List<Candidate> selected() {
        return all.stream().filter(Candidate::selected).toList();
    }

    /** Those that are selected, though a decision about them is open. */
    public List<Candidate> undecided() {
        return selected().stream()
                .filter(each -> !each.openDecisions().isEmpty())
                .toList();
    }

    /** Those that are not selected, and were left to the user's decision. */
    public List<Candidate> passedOver() {
        return all.stream()
                .filter(each -> !each.selected() && each.standing() == Standing.NEEDS_A_DECISION)
                .toList();
    }

    Optional<Candidate> find(@Nullable Integer id) {
        return all.stream().filter(each -> id != null && each.id() == id).findFirst();
    }

    Candidates with(Candidate changed) {
        return holding(all.stream()
                .map(each -> each.id() == changed.id() ? changed : each)
                .toList());
    }

    Candidates selecting(MultiValueMap<String, String> posted) {
        return holding(all.stream()
                .map(each -> Form.last(posted, "select." + each.id())
                        .map(box -> each.with(each.standing(), Boolean.parseBoolean(box)))
                        .orElse(each))
                .toList());
    }

    /** None of them, if they were found in another storage. No id is given out twice. */
    Candidates within(DefinitionJson storage) {
        return foundAt == null || foundAt.storage().equals(storage)
                ? this
                : new Candidates(List.of(), List.of(), lastId, null);
    }

    /**
     * The tables of another look at the lake. One that is found again keeps its edits, and whether it is selected. One
     * that is not stays only if it was edited, and is no longer selected.
     *
     * @param defined the source's tables, whose files are not selected a second time unasked
     */
    Candidates found(Discovery discovery, Place place, List<DefinitionJson> defined) {
        List<Candidate> earlier = new ArrayList<>(within(place.storage()).all);
        List<Candidate> next = new ArrayList<>();
        List<Proposal> proposals = Proposal.allOf(discovery);
        int id = lastId;
        for (Proposal proposal : proposals) {
            Standing standing = standingOf(proposal, defined);
            Candidate same = earlier.stream()
                    .filter(each -> each.readsSameFilesAs(proposal.definition()))
                    .findFirst()
                    .orElse(null);
            earlier.remove(same);
            boolean selected = (same == null || same.standing() == Standing.FROM_ANOTHER_FOLDER)
                    ? standing == Standing.READY
                    : same.selected();
            next.add(
                    same != null && same.isEdited()
                            ? same.with(standing, selected)
                            : Candidate.of(same == null ? ++id : same.id(), proposal, standing, selected));
        }
        earlier.stream()
                .filter(Candidate::isEdited)
                .forEach(each -> next.add(each.with(Standing.FROM_ANOTHER_FOLDER, false)));
        Set<String> names =
                proposals.stream().map(each -> each.definition().text("name")).collect(toSet());
        List<String> general = discovery.notes().stream()
                .filter(note -> !names.contains(note.table()))
                .map(Note::message)
                .toList();
        return new Candidates(next, general, id, place);
    }

    private Candidates holding(List<Candidate> tables) {
        return new Candidates(tables, remarks, lastId, foundAt);
    }

    private static Standing standingOf(Proposal proposal, List<DefinitionJson> defined) {
        if (defined.stream()
                .anyMatch(
                        other -> other.get("input").equals(proposal.definition().get("input")))) {
            return Standing.ALREADY_LOADED;
        }
        return proposal.needsADecision() ? Standing.NEEDS_A_DECISION : Standing.READY;
    }
}
