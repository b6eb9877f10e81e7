package dev.highwater.input.producers;

import dev.highwater.format.FileOutline;
import dev.highwater.input.propose.Search;
import dev.highwater.model.FileFormat;
import dev.highwater.storage.Entry;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The folder that a sink of Kafka Connect writes for a topic of Debezium's. Other topics are left to be file sets. */
record KafkaSinkLayout(Search search) implements LogLayout {

    private static final Pattern NAME = Pattern.compile(
            "(?<topic>[\\w.-]+)\\+\\d+\\+(?<offset>\\d+)(?<side>\\.keys|\\.headers)?(?<ending>\\.[A-Za-z][\\w.]*)");

    static boolean isNamedLikeIts(Entry file) {
        return NAME.matcher(file.name()).matches();
    }

    @Override
    public boolean isMarkedBy(String folder, Entry.File file) {
        return LogFiles.outlineOf(file, search)
                .filter(DebeziumProposal::recognises)
                .isPresent();
    }

    @Override
    public boolean takes(Entry entry) {
        return entry instanceof Entry.File ? isNamedLikeIts(entry) : LogFolder.isPartition(entry);
    }

    @Override
    public void propose(LogFolder folder) {
        Map<String, List<Entry.File>> byTopic = folder.named(NAME).stream()
                .collect(Collectors.groupingBy(file -> partOf(file, "topic"), TreeMap::new, Collectors.toList()));
        byTopic.forEach((topic, files) -> {
            if (search.findings().admits(files.get(0).path(), search.sampler())) {
                proposeTopic(folder, topic, files);
            }
        });
    }

    private void proposeTopic(LogFolder folder, String topic, List<Entry.File> all) {
        List<Entry.File> values =
                all.stream().filter(file -> partOf(file, "side").isEmpty()).toList();
        Optional<FileFormat> format = values.stream()
                .flatMap(file -> LogFiles.formatOf(file).stream())
                .reduce((earlier, later) -> later);
        if (format.isEmpty()) {
            search.findings().general().add(all.get(0).path() + " and the other files of its topic cannot be read");
            return;
        }
        Optional<String> folders =
                DatedFolders.patternOf(folder.partitionsOf(values), List.of(DatedFolders.YEAR_FIRST));
        String start = folder.prefix() + folders.orElse(DatedFolders.ANY) + topic + "+{*}";
        List<String> endings =
                values.stream().map(file -> partOf(file, "ending")).distinct().toList();
        String ending = endings.size() == 1 ? endings.get(0) : LogFiles.endingOf(values);
        // Only the digit before the extension tells the events from the files of their keys and headers.
        List<String> patterns = values.size() == all.size()
                ? List.of(start + ending)
                : IntStream.range(0, 10)
                        .mapToObj(digit -> start + digit + ending)
                        .toList();
        boolean isInOrder =
                folders.filter(text -> !text.replace("partition={*}", "").contains("{*}"))
                                .isPresent()
                        && values.stream()
                                        .map(file -> partOf(file, "offset").length())
                                        .distinct()
                                        .count()
                                == 1;
        LogFiles log = new LogFiles(topic.replaceFirst(".*\\.", ""), format.get(), patterns, values);
        new DebeziumProposal(search, log, isInOrder, keyOf(all)).offer();
    }

    /** The sink's setting store.kafka.keys writes the key of each event, and so tells its columns. */
    private List<String> keyOf(List<Entry.File> files) {
        return files.stream()
                .filter(file -> partOf(file, "side").equals(".keys"))
                .reduce((earlier, later) -> later)
                .flatMap(file -> LogFiles.outlineOf(file, search))
                .map(FileOutline::names)
                .orElse(List.of());
    }

    private static String partOf(Entry.File file, String group) {
        Matcher name = NAME.matcher(file.name());
        return name.matches() ? Objects.requireNonNullElse(name.group(group), "") : "";
    }
}
