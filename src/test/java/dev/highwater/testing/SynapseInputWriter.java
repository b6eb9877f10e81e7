package dev.highwater.testing;

import java.nio.file.Path;
import java.util.stream.Stream;

/** The file {@code first} lies in a time folder of its own, and all others in the next. */
final class SynapseInputWriter implements TestInput {

    private static final String FIRST = "2024-01-01T00.00.00Z";
    private static final String NEXT = "2024-01-01T00.15.00Z";

    private final SynapseLake link;
    private final String root;
    private int version;

    SynapseInputWriter(Path lake, String root) {
        this.link = new SynapseLake(lake, root);
        this.root = root;
    }

    @Override
    public String fields() {
        return "input: {type: 'synapseLink', root: '%s', entity: 'item'}, maxDeletePercent: 100".formatted(root);
    }

    @Override
    public String put(String name, String... rows) {
        if (version++ == 0) {
            String entity = SynapseLake.entity(
                    "item",
                    "Id:int64 SinkModifiedOn:dateTime v:string ts:dateTime versionnumber:int64 IsDelete:boolean");
            Stream.of("", FIRST, NEXT).forEach(folder -> link.model(folder, entity));
            link.open("2024-01-01T00.30.00Z");
        }
        return link.records(
                pathOf(name),
                Stream.of(rows)
                        .map(row -> row.replace("=", ",\"1/2/2024 7:01:00 AM\",") + ",2024-01-01T00:00:00Z," + version
                                + ",")
                        .toArray(String[]::new));
    }

    @Override
    public void remove(String name) {
        link.remove(pathOf(name));
    }

    private static String pathOf(String name) {
        return (name.equals("first") ? FIRST : NEXT) + "/item/" + name + ".csv";
    }
}
