package dev.highwater.input;

import dev.highwater.input.cdm.CdmProposer;
import dev.highwater.input.changes.ChangesInput;
import dev.highwater.input.delta.DeltaInput;
import dev.highwater.input.delta.DeltaProposer;
import dev.highwater.input.fileset.FileSetInput;
import dev.highwater.input.fileset.FileSetProposer;
import dev.highwater.input.hourly.HourlyInput;
import dev.highwater.input.hourly.HourlyProposer;
import dev.highwater.input.iceberg.IcebergInput;
import dev.highwater.input.iceberg.IcebergProposer;
import dev.highwater.input.producers.ForeignTables;
import dev.highwater.input.producers.LogProposer;
import dev.highwater.input.propose.Proposer;
import dev.highwater.input.propose.Search;
import dev.highwater.input.snapshots.SnapshotsInput;
import dev.highwater.input.synapse.SynapseInput;
import dev.highwater.input.synapse.SynapseProposer;
import dev.highwater.model.Input;
import dev.highwater.model.InputType;
import dev.highwater.storage.Storage;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The one place that knows every kind of input. */
public final class InputKinds {

    private record Kind<I extends Input>(
            Class<I> definition, BiFunction<Storage, I, LakeInput> input, Function<Search, Proposer> proposer) {
        LakeInput open(Storage storage, Input resolved) {
            return input.apply(storage, definition.cast(resolved));
        }
    }

    private InputKinds() {}

    private static Kind<?> kindOf(InputType type) {
        return switch (type) {
            case HOURLY -> new Kind<>(Input.Hourly.class, HourlyInput::new, HourlyProposer::new);
            case FILESET -> new Kind<>(Input.FileSet.class, FileSetInput::new, FileSetProposer::new);
            case CHANGES -> new Kind<>(Input.Changes.class, ChangesInput::new, LogProposer::new);
            case SNAPSHOTS -> new Kind<>(Input.Snapshots.class, SnapshotsInput::new, FileSetProposer::new);
            case SYNAPSE_LINK -> new Kind<>(Input.SynapseLink.class, SynapseInput::new, SynapseProposer::new);
            case DELTA -> new Kind<>(Input.Delta.class, DeltaInput::new, DeltaProposer::new);
            case ICEBERG -> new Kind<>(Input.Iceberg.class, IcebergInput::new, IcebergProposer::new);
        };
    }

    public static LakeInput open(Storage storage, Input input) {
        return kindOf(input.type()).open(storage, input);
    }

    public static Proposer proposer(InputType type, Search search) {
        return kindOf(type).proposer().apply(search);
    }

    /** Those that read what a lake says of itself are the first. That of file sets is the last, since it takes whatever the others leave, and finds the snapshots among that. */
    public static List<Proposer> proposers(Search search) {
        Stream<Proposer> others = Stream.of(InputType.values())
                .filter(type ->
                        type != InputType.SYNAPSE_LINK && type != InputType.FILESET && type != InputType.SNAPSHOTS)
                .map(type -> proposer(type, search));
        return Stream.of(
                        Stream.of(proposer(InputType.SYNAPSE_LINK, search), new CdmProposer(search)),
                        others,
                        Stream.of(new ForeignTables(search), proposer(InputType.FILESET, search)))
                .flatMap(Function.identity())
                .toList();
    }
}
