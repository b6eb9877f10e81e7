package dev.highwater.input.propose;

import dev.highwater.format.infer.SampledColumn;
import dev.highwater.format.infer.ValueProfile;
import dev.highwater.format.infer.ValueProfile.Family;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * Which column each field of files without a header is, judged by the values that it has in other files.
 *
 * @param identities the column of each field
 * @param isMoved whether that is another order than the other files have
 * @param isCertain whether the kinds of their values allow no other
 * @param misfit the first field, from 1, that holds another kind of value than its column; 0 for none
 */
public record FieldOrder(List<String> identities, boolean isMoved, boolean isCertain, int misfit) {

    private static final int MAX_VALUES = 250_000;
    private static final int MAX_PASSES = 4;

    /** Small numbers turn up in any column, so it takes two fields that share them to outweigh the given order. */
    private static final int SHARES_NUMBERS = 1;

    private static final int SHARES_VALUES = 2;
    private static final int SAME_KIND = 5;

    /**
     * Starts from the order of the columns, and exchanges two fields wherever that fits their values clearly better.
     *
     * @param unnamed files with no more fields than there are columns
     */
    public static FieldOrder of(List<SampledFile> unnamed, List<String> columns, List<SampledFile> known) {
        return of(unnamed, columns, known, /* byValues= */ true);
    }

    private static FieldOrder of(
            List<SampledFile> unnamed, List<String> columns, List<SampledFile> known, boolean byValues) {
        List<List<SampledColumn>> fields = new ArrayList<>();
        for (SampledFile file : unnamed) {
            int field = 0;
            for (SampledColumn sample : file.columns().values()) {
                if (field == fields.size()) {
                    fields.add(new ArrayList<>());
                }
                fields.get(field++).add(sample);
            }
        }
        List<List<SampledColumn>> samples = columns.stream()
                .map(identity -> known.stream()
                        .flatMap(file -> file.find(identity).stream())
                        .toList())
                .toList();
        List<Family> ofFields = fields.stream().map(FieldOrder::familyOf).toList();
        List<Family> ofColumns = samples.stream().map(FieldOrder::familyOf).toList();
        List<BitSet> sharing = byValues ? sharing(fields, samples) : Collections.nCopies(columns.size(), new BitSet());
        int[] columnOf = improve(columns.size(), (field, column) -> {
            if (field >= fields.size()) {
                return 0;
            }
            int shared = ofFields.get(field) == Family.NUMBER ? SHARES_NUMBERS : SHARES_VALUES;
            return (fits(ofFields.get(field), ofColumns.get(column)) ? SAME_KIND : 0)
                    + (sharing.get(column).get(field) ? shared : 0);
        });

        return new FieldOrder(
                IntStream.range(0, fields.size())
                        .mapToObj(field -> columns.get(columnOf[field]))
                        .toList(),
                IntStream.range(0, fields.size()).anyMatch(field -> columnOf[field] != field),
                ofFields.stream()
                        .allMatch(field -> ofColumns.stream()
                                        .filter(column -> fits(field, column))
                                        .count()
                                == 1),
                1
                        + IntStream.range(0, fields.size())
                                .filter(field -> ofColumns.get(columnOf[field]) != Family.TEXT
                                        && !fits(ofFields.get(field), ofColumns.get(columnOf[field])))
                                .findFirst()
                                .orElse(-1));
    }

    /**
     * No definition reads files without a header whose fields come in different orders. Within one kind of folder only
     * the kinds of their values count, since a small file shares values with the wrong column by chance.
     */
    public static void requireOneOrder(List<SampledFile> unnamed, Notes notes) {
        if (unnamed.size() < 2) {
            return;
        }
        SampledFile widest = Collections.max(
                unnamed,
                Comparator.comparingInt((SampledFile file) -> file.columns().size())
                        .thenComparingInt(SampledFile::rowCount));
        List<String> columns = List.copyOf(widest.columns().keySet());
        List<SampledFile> beside =
                unnamed.stream().filter(file -> file.role() == widest.role()).toList();
        List<SampledFile> elsewhere =
                unnamed.stream().filter(file -> file.role() != widest.role()).toList();
        unnamed.stream()
                .filter(file -> of(List.of(file), columns, List.of(widest), /* byValues= */ false)
                        .isMoved())
                .findFirst()
                .or(() -> elsewhere.stream()
                        .findFirst()
                        .filter(first -> of(elsewhere, columns, beside).isMoved()))
                .ifPresent(odd -> notes.decide(
                        ("%s seems to have its fields in another order than %s. Files without a header all follow the order of"
                                        + " the columns, so check both in a preview, and have one rewritten if they differ")
                                .formatted(
                                        odd.outline().file().path(),
                                        widest.outline().file().path())));
    }

    private static int[] improve(int size, IntBinaryOperator score) {
        int[] columnOf = IntStream.range(0, size).toArray();
        boolean improved = true;
        for (int pass = 0; improved && pass < MAX_PASSES; pass++) {
            improved = false;
            for (int one = 0; one < size; one++) {
                for (int other = one + 1; other < size; other++) {
                    int gain = score.applyAsInt(one, columnOf[other])
                            + score.applyAsInt(other, columnOf[one])
                            - score.applyAsInt(one, columnOf[one])
                            - score.applyAsInt(other, columnOf[other]);
                    if (gain >= SHARES_VALUES) {
                        int column = columnOf[one];
                        columnOf[one] = columnOf[other];
                        columnOf[other] = column;
                        improved = true;
                    }
                }
            }
        }
        return columnOf;
    }

    /** For each column, the fields with which it shares half of the values of whichever has fewer. */
    private static List<BitSet> sharing(List<List<SampledColumn>> fields, List<List<SampledColumn>> columns) {
        int most = MAX_VALUES / Math.max(1, columns.size());
        Map<Long, List<Integer>> fieldsByValue = new HashMap<>();
        int[] sizes = new int[fields.size()];
        for (int field = 0; field < fields.size(); field++) {
            for (long value : valuesOf(fields.get(field), most)) {
                fieldsByValue
                        .computeIfAbsent(value, first -> new ArrayList<>(1))
                        .add(field);
                sizes[field]++;
            }
        }
        List<BitSet> sharing = new ArrayList<>();
        for (List<SampledColumn> column : columns) {
            long[] values = valuesOf(column, most);
            int[] shared = new int[fields.size()];
            for (long value : values) {
                fieldsByValue.getOrDefault(value, List.of()).forEach(field -> shared[field]++);
            }
            BitSet alike = new BitSet();
            for (int field = 0; field < shared.length; field++) {
                alike.set(field, shared[field] > 0 && 2 * shared[field] >= Math.min(sizes[field], values.length));
            }
            sharing.add(alike);
        }
        return sharing;
    }

    private static long[] valuesOf(List<SampledColumn> samples, int most) {
        return samples.stream()
                .flatMapToLong(SampledColumn::fingerprints)
                .filter(value -> value != SampledColumn.NOTHING)
                .distinct()
                .limit(most)
                .toArray();
    }

    private static Family familyOf(List<SampledColumn> samples) {
        return ValueProfile.merged(samples.stream().map(SampledColumn::profile).toList())
                .family();
    }

    private static boolean fits(Family one, Family other) {
        return one == other || one == Family.NONE || other == Family.NONE;
    }
}
