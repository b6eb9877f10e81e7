package dev.highwater.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A parser of ours, and what must hold whatever it is given. */
interface Target {

    List<Target> ALL = List.of(
            new ParquetTarget(),
            new AvroTarget(),
            new CsvTarget(),
            new JsonTarget(),
            new ValueTarget(),
            new PathTarget());

    /** Also that of its folder of findings. */
    String name();

    /** Sound input, for the fuzzer to start from. */
    List<byte[]> seeds(Path scratch) throws IOException;

    /** Throws unless the input is either taken or properly refused. */
    void check(byte[] input, Path scratch) throws IOException;

    static Target named(String name) {
        return ALL.stream()
                .filter(target -> target.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no target named " + name));
    }
}
