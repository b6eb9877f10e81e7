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
import dev.highwater.storage.Lake;
import dev.highwater.storage.Storage;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** The one place that knows every kind of input. */
public final class InputKinds {

    private record Kind<I extends Input>(
            Class<I> definition, BiFunction<Lake, I, LakeInput> input, Function<Search, Proposer> proposer) {

        /** For a kind that needs no catalog. */
        static <I extends Input> Kind<I> ofFiles(
                Class<I> definition, BiFunction<Storage, I, LakeInput> input, Function<Search, Proposer> proposer) {
            return new Kind<>(definition, (lake, resolved) -> input.apply(lake.storage(), resolved), proposer);
        }

        LakeInput open(Lake lake, Input resolved) {
            return input.apply(lake, definition.cast(resolved));
        }
    }

    private InputKinds() {}

    private static Kind<?> kindOf(InputType type) {
        return switch (type) {
            case HOURLY -> Kind.ofFiles(Input.Hourly.class, HourlyInput::new, HourlyProposer::new);
            case FILESET -> Kind.ofFiles(Input.FileSet.class, FileSetInput::new, FileSetProposer::new);
            case CHANGES -> Kind.ofFiles(Input.Changes.class, ChangesInput::new, LogProposer::new);
            case SNAPSHOTS -> Kind.ofFiles(Input.Snapshots.class, SnapshotsInput::new, FileSetProposer::new);
            case SYNAPSE_LINK -> Kind.ofFiles(Input.SynapseLink.class, SynapseInput::new, SynapseProposer::new);
            case DELTA -> Kind.ofFiles(Input.Delta.class, DeltaInput::new, DeltaProposer::new);
            case ICEBERG -> new Kind<>(Input.Iceberg.class, IcebergInput::new, IcebergProposer::new);
        };
    }

    public static LakeInput open(Lake lake, Input input) {
        return kindOf(input.type()).open(lake, input);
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
