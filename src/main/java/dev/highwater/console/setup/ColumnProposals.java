package dev.highwater.console.setup;

import dev.highwater.access.Caller;
import dev.highwater.console.FormErrors;
import dev.highwater.definition.TableDefinition;
import dev.highwater.format.CsvHints;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.web.Submitted;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Has discovery look at a proposed table again, once its form says how the files are split. */
@Component
record ColumnProposals(DraftLake lake, SessionDrafts drafts, Limits limits) {

    private static final Remark DONE =
            new Remark(null, "The columns have been proposed again, for the CSV settings below", Remark.Kind.NOTE);

    /** @param errors why the columns have stayed as they were */
    record Outcome(SourceDraft draft, Optional<FormErrors> errors) {}

    Outcome renew(SourceDraft draft, Candidate table, Caller caller) {
        try {
            Proposal fresh = propose(draft, table, caller);
            return new Outcome(settle(draft, table, now -> merged(now, fresh)), Optional.empty());
        } catch (HighwaterException refused) {
            FormErrors errors = FormErrors.of(refused).renamed(table.form()::inputOf);
            return new Outcome(
                    FormErrors.isBusy(refused)
                            ? draft
                            : settle(draft, table, now -> now.settled(now.form(), now.remarks())),
                    Optional.of(errors));
        }
    }

    private Proposal propose(SourceDraft draft, Candidate table, Caller caller) {
        Submitted<TableDefinition> body = table.form().definition().as(TableDefinition.class);
        TableSpec spec = body.value().validate(limits, body.violations());
        // Faults of the columns are to be expected, and may go with them.
        Optional<FormErrors> faults = FormErrors.from(body.violations()::throwIfAny);
        if (faults.filter(all -> all.hasAny("input") || all.hasAny("csv")).isPresent()) {
            body.violations().throwIfAny();
        }
        return Proposal.allOf(lake.discoverAgain(draft, spec, hintsOf(table, spec), caller)).stream()
                .findFirst()
                .orElseThrow(() -> new HighwaterException(
                        ErrorCode.INVALID_REQUEST, "No columns were found in the files with these settings"));
    }

    /** A header row that only discovery has chosen is left to it again, as are those of single folders. */
    private static CsvHints hintsOf(Candidate table, TableSpec spec) {
        TableForm form = table.form();
        boolean header = spec.csv().header();
        boolean isChosen = header != table.proposed().get("csv.header").asBoolean(true)
                || form.form().changes(values -> values.csv.header);
        boolean isForAll =
                form.headerInputs().stream().allMatch(input -> form.value(input).isEmpty());
        return new CsvHints(
                spec.csv().delimiter(),
                (isChosen && isForAll) ? header : null,
                spec.csv().skipRows());
    }

    /** Unless the form has been given yet other settings while the files were read. */
    private SourceDraft settle(SourceDraft draft, Candidate asked, UnaryOperator<Candidate> change) {
        return drafts.change(draft.id(), SourceDraft.class, open -> {
            Candidate now = open.table(asked.id());
            if (now.form().split().equals(asked.form().split())) {
                open.changeTable(change.apply(now));
            }
        });
    }

    private static Candidate merged(Candidate table, Proposal fresh) {
        ColumnMerge merge = new ColumnMerge(table.form(), fresh.definition());
        if (merge.changesNothing(table.proposed())) {
            return table.settled(table.form(), table.remarks());
        }
        List<Remark> remarks =
                Stream.concat(Stream.of(DONE), fresh.remarks().stream()).toList();
        return table.settled(merge.merged(), remarks);
    }
}
