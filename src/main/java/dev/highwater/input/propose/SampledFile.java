package dev.highwater.input.propose;

import dev.highwater.format.FileOutline;
import dev.highwater.format.infer.FileSample;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.model.FileRole;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A file's sample, with its columns under their {@linkplain FileOutline#identities identities}, in the file's order.
 */
public record SampledFile(FileOutline outline, FileRole role, Map<String, SampledColumn> columns, int rowCount) {

    static SampledFile of(FileOutline outline, FileRole role, FileSample sample) {
        List<String> names = sample.columns().stream().map(SampledColumn::name).toList();
        List<String> identities = FileOutline.identities(names);
        Map<String, SampledColumn> columns = new LinkedHashMap<>();
        for (int field = 0; field < names.size(); field++) {
            columns.put(identities.get(field), sample.columns().get(field));
        }
        return new SampledFile(outline, role, columns, sample.rowCount());
    }

    /** For a file without a header, once it is known which columns its fields are. */
    public SampledFile identifiedAs(List<String> identities) {
        Iterator<SampledColumn> fields = columns.values().iterator();
        Map<String, SampledColumn> identified = new LinkedHashMap<>();
        identities.forEach(identity -> identified.put(identity, fields.next()));
        return new SampledFile(outline, role, identified, rowCount);
    }

    /** For a file without a header, whose producer tells which field is which. */
    public SampledFile renamed(List<String> names) {
        Iterator<SampledColumn> fields = columns.values().iterator();
        return of(
                outline,
                role,
                new FileSample(
                        names.stream().map(name -> fields.next().named(name)).toList(), rowCount));
    }

    /** The same without the fields that say something about a record, and are no columns of its table. */
    public SampledFile without(Collection<String> names) {
        List<SampledColumn> kept = columns.values().stream()
                .filter(field -> !names.contains(field.name()))
                .toList();
        return of(outline, role, new FileSample(kept, rowCount));
    }

    public Optional<SampledColumn> find(String identity) {
        return Optional.ofNullable(columns.get(identity));
    }

    /** For each row, one fingerprint of its values in these columns, all of which the file has. */
    public LongStream fingerprints(List<String> identities) {
        List<SampledColumn> parts = identities.stream()
                .map(identity -> find(identity).orElseThrow())
                .toList();
        return IntStream.range(0, rowCount).mapToLong(row -> {
            long whole = 0;
            for (SampledColumn part : parts) {
                whole = SampledColumn.combine(whole, part.fingerprint(row));
            }
            return whole;
        });
    }

    /** Whether no two rows of the files are equal in these columns. */
    public static boolean isUnique(List<SampledFile> files, List<String> identities) {
        Set<Long> seen = new HashSet<>();
        return files.stream().allMatch(file -> file.fingerprints(identities).allMatch(seen::add));
    }

    /** Whether it has the column, with a value in every row. */
    public boolean fills(String identity) {
        return find(identity)
                .filter(column -> column.fingerprints().noneMatch(value -> value == SampledColumn.NOTHING))
                .isPresent();
    }
}
