package dev.highwater.input.hourly;

import dev.highwater.format.FileOutline;
import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.SampledFile;
import dev.highwater.input.propose.Sampler;
import dev.highwater.model.FileRole;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The sample of an hourly table.
 *
 * @param outlines of the files that were sampled
 * @param files those of them whose columns are known
 * @param tried the files to try a definition on, which include those that gave no evidence
 * @param headers whether the files name their columns, for each kind of folder that has any
 */
record HourlySample(
        List<FileOutline> outlines, List<SampledFile> files, List<LakeFile> tried, Map<FileRole, Boolean> headers) {

    static HourlySample of(HourlyFiles found, Sampler sampler, Notes notes) {
        Map<FileRole, List<FileOutline>> outlines = new EnumMap<>(FileRole.class);
        List<LakeFile> tried = new ArrayList<>(found.unwanted());
        for (FileRole role : FileRole.values()) {
            List<LakeFile> chosen = Sampler.spread(found.of(role));
            tried.addAll(chosen);
            outlines.put(
                    role,
                    chosen.stream()
                            .flatMap(file -> sampler.outline(file.file(), found.formatOf(role), notes).stream())
                            .filter(outline -> !outline.names().isEmpty())
                            .toList());
        }
        Map<FileRole, Boolean> headers = new FolderHeaders(outlines).judge();
        List<SampledFile> files = new ArrayList<>();
        headers.forEach((role, hasHeader) -> outlines.getOrDefault(role, List.of()).stream()
                .filter(outline -> outline.isNamed() || !hasHeader)
                .map(outline -> hasHeader ? outline : outline.withoutHeader())
                .forEach(outline -> sampler.sample(outline, role, notes).ifPresent(files::add)));
        return new HourlySample(
                files.stream().map(SampledFile::outline).toList(),
                new FieldIdentifier(files, notes).identify(),
                tried,
                headers);
    }

    /** A folder that has no files yet is expected to be like the others. */
    boolean hasHeader(FileRole role) {
        return Stream.of(role, FileRole.UPSERTS, FileRole.FULL)
                .filter(headers::containsKey)
                .findFirst()
                .map(headers::get)
                .orElse(true);
    }
}
