package dev.highwater.discovery;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.Source;
import dev.highwater.definition.Fields;
import dev.highwater.definition.TableDefinition;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import dev.highwater.table.Limits;
import dev.highwater.table.TableSpec;
import dev.highwater.table.Violations;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import dev.highwater.web.Submitted;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.util.List;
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
class DiscoveryController {

    record DiscoveryRequest(
            @Schema(description = "A folder or a file within the source; by default its root.") @Nullable
            String path) {}

    private final Catalog catalog;
    private final Limits limits;
    private final Clock clock;

    DiscoveryController(Catalog catalog, Limits limits, Clock clock) {
        this.catalog = catalog;
        this.limits = limits;
        this.clock = clock;
    }

    @GetMapping("/browse")
    @Operation(summary = "List the folders and files in a folder, by name")
    Page<FolderItem> browse(
            @PathVariable String source, @RequestParam(defaultValue = "") String path, PageRequest page) {
        Browser browser = new Browser(catalog.storageOf(catalog.source(source)));
        return browser.list(browser.locate(path, new Violations()), page);
    }

    @PostMapping("/discover")
    @Operation(summary = "Propose table definitions for what lies under a path, from a sample")
    Discovery discover(
            @PathVariable String source, @RequestBody(required = false) @Nullable Submitted<DiscoveryRequest> body) {
        Source found = catalog.source(source);
        Storage storage = catalog.storageOf(found);
        Submitted<DiscoveryRequest> request =
                requireNonNullElse(body, new Submitted<>(new DiscoveryRequest(null), new Violations()));
        Entry start =
                new Browser(storage).locate(requireNonNullElse(request.value().path(), ""), request.violations());
        List<TableSpec> defined = catalog.tablesOf(found).stream()
                .map(table -> table.target().spec())
                .toList();
        return Discovery.of(storage, start, defined, limits);
    }

    @PostMapping("/preview")
    @Operation(summary = "Read the first rows and bad rows of a table definition, storing nothing")
    Preview preview(@PathVariable String source, @RequestBody Submitted<TableDefinition> body) {
        Storage storage = catalog.storageOf(catalog.source(source));
        Fields.absent(
                body.value().fullRefresh(), "fullRefresh", "is for PUT; a preview stores nothing", body.violations());
        TableSpec table = body.value().validate(limits, body.violations());
        body.violations().throwIfAny();
        return new Previewer(storage, table, limits).read(clock.instant());
    }
}
