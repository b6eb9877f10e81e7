package dev.highwater.input.snapshots;

import dev.highwater.format.infer.SampledColumn;
import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.input.propose.SampledFile;
import dev.highwater.input.propose.Sampler;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The first rows of some files that share a date. */
record ExportSample(List<LakeFile> files, List<SampledFile> samples) {

    /** Fewer rows recur by chance. */
    private static final int MIN_RECURRING = 3;

    /** Where more rows than this repeat within one date, they have too few values for their recurrence to mean anything. */
    private static final double MAX_REPEATED = 0.1;

    private static final int MAX_FILES = Sampler.FILES_PER_TABLE / 3;

    static ExportSample of(List<LakeFile> all, FileFormat format, Sampler sampler) {
        List<LakeFile> files = new ArrayList<>();
        List<SampledFile> samples = new ArrayList<>();
        Notes unheard = Notes.discarded();
        all.stream()
                .filter(file -> file.file().size() > 0)
                .limit(MAX_FILES)
                .forEach(file -> sampler.outline(file.file(), format, unheard)
                        .flatMap(outline -> sampler.sample(outline, FileRole.FULL, unheard))
                        .ifPresent(sample -> {
                            files.add(file);
                            samples.add(sample);
                        }));
        return new ExportSample(files, samples);
    }

    /** Whether most of its rows are in the later one too, alike in all columns that the two share. */
    boolean recursIn(ExportSample later) {
        List<String> shared = samples.stream()
                .limit(1)
                .flatMap(first -> first.columns().keySet().stream())
                .filter(column -> Stream.concat(samples.stream(), later.samples.stream())
                        .allMatch(sample -> sample.find(column).isPresent()))
                .toList();
        List<Long> rows = rows(shared);
        Set<Long> recurring = new HashSet<>(rows);
        boolean isVaried = recurring.size() >= (1 - MAX_REPEATED) * rows.size();
        recurring.retainAll(new HashSet<>(later.rows(shared)));
        return isVaried && recurring.size() >= MIN_RECURRING && 2 * recurring.size() > rows.size();
    }

    boolean isKeyedBy(List<ProposedColumn> key) {
        List<String> identities = key.stream().map(ProposedColumn::identity).toList();
        return samples.stream().allMatch(sample -> identities.stream().allMatch(sample::fills))
                && SampledFile.isUnique(samples, identities);
    }

    /** What a path says besides the date is part of its rows. */
    private List<Long> rows(List<String> columns) {
        List<Long> rows = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            long place = files.get(i).variables().stream()
                    .filter(value -> !value.isInstant())
                    .toList()
                    .hashCode();
            samples.get(i).fingerprints(columns).forEach(row -> rows.add(SampledColumn.combine(row, place)));
        }
        return rows;
    }
}
