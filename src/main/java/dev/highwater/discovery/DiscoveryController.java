package dev.highwater.discovery;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.Source;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.Violations;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import dev.highwater.web.Submitted;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/sources/{source}")
@Tag(name = "Discovery")
@Needs(Permission.ADMIN)
record DiscoveryController(Catalog catalog, Inspector inspector) {

    record DiscoveryRequest(
            @Schema(description = "A folder or a file within the source; by default its root.") @Nullable
            String path) {}

    @GetMapping("/browse")
    @Operation(summary = "List the folders and files in a folder, by name")
    Page<FolderItem> browse(
            @PathVariable String source, @RequestParam(defaultValue = "") String path, PageRequest page) {
        return inspector.browse(catalog.lakeOf(catalog.source(source)).storage(), path, page);
    }

    @PostMapping("/discover")
    @Operation(summary = "Propose table definitions for what lies under a path, from a sample")
    Discovery discover(
            @PathVariable String source, @RequestBody(required = false) @Nullable Submitted<DiscoveryRequest> body) {
        Source found = catalog.source(source);
        Submitted<DiscoveryRequest> request =
                requireNonNullElse(body, new Submitted<>(new DiscoveryRequest(null), new Violations()));
        Submitted<String> path =
                new Submitted<>(requireNonNullElse(request.value().path(), ""), request.violations());
        return inspector.discover(catalog.lakeOf(found), path, catalog.tablesOf(found));
    }

    @PostMapping("/preview")
    @Operation(summary = "Read the first rows and bad rows of a table definition, storing nothing")
    Preview preview(@PathVariable String source, @RequestBody Submitted<TableDefinition> body) {
        return inspector.preview(source, catalog.lakeOf(catalog.source(source)), body);
    }
}
