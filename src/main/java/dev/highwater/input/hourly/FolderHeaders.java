package dev.highwater.input.hourly;

import dev.highwater.format.FileOutline;
import dev.highwater.model.FileRole;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Judges for each kind of folder whether its files name their columns. Where they leave it open, the others help. */
record FolderHeaders(Map<FileRole, List<FileOutline>> outlines) {

    /** Has no entry for a kind of folder without files. */
    Map<FileRole, Boolean> judge() {
        Map<FileRole, Boolean> headers = new EnumMap<>(FileRole.class);
        outlines.forEach((role, files) -> {
            if (!files.isEmpty()) {
                headers.put(role, hasHeader(role, files));
            }
        });
        return headers;
    }

    private boolean hasHeader(FileRole role, List<FileOutline> own) {
        if (own.stream().anyMatch(FileOutline::isSurelyNamed)) {
            return true;
        }
        if (!own.stream().allMatch(FileOutline::isNamed)) {
            return false;
        }
        List<FileOutline> others = outlines.entrySet().stream()
                .filter(folder -> folder.getKey() != role)
                .flatMap(folder -> folder.getValue().stream())
                .toList();
        Set<String> names = new HashSet<>(FileOutline.identities(own.get(0).names()));
        List<FileOutline> alike = others.stream()
                .filter(other -> other.isNamed()
                        && FileOutline.identities(other.names()).stream().anyMatch(names::contains))
                .toList();
        boolean othersAreRows = others.stream().anyMatch(other -> !other.isNamed());
        if (!alike.isEmpty()) {
            // Files without a header share a first value too, if they start with the same key.
            return !othersAreRows || alike.stream().anyMatch(FileOutline::isSurelyNamed);
        }
        return others.isEmpty()
                || (role != FileRole.DELETES
                        && !othersAreRows
                        && others.stream().noneMatch(FileOutline::isSurelyNamed));
    }
}
