package dev.highwater.refresh;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.catalog.Catalog;
import dev.highwater.definition.StoredJson;
import dev.highwater.table.Violations;
import dev.highwater.web.ETags;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import dev.highwater.web.Submitted;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Refreshes")
class RefreshController {

    private final Catalog catalog;
    private final Refreshes refreshes;
    private final History history;
    private final Dispatcher dispatcher;
    private final JdbcClient jdbc;

    RefreshController(Catalog catalog, Refreshes refreshes, History history, Dispatcher dispatcher, JdbcClient jdbc) {
        this.catalog = catalog;
        this.refreshes = refreshes;
        this.history = history;
        this.dispatcher = dispatcher;
        this.jdbc = jdbc;
    }

    @PostMapping("/sources/{source}/refreshes")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Queue a refresh; without a body, an incremental one of every table")
    ResponseEntity<Refresh> startRefresh(
            @PathVariable String source,
            @RequestBody(required = false) @Nullable Submitted<RefreshRequest> body,
            @RequestHeader(name = "Idempotency-Key", required = false) @Nullable String idempotencyKey) {
        Submitted<RefreshRequest> request =
                requireNonNullElse(body, new Submitted<>(RefreshRequest.INCREMENTAL, new Violations()));
        UUID id = refreshes.request(source, request.value(), request.violations(), idempotencyKey);
        return ResponseEntity.accepted()
                .location(URI.create("/api/v1/refreshes/" + id))
                .body(history.get(id.toString()));
    }

    @GetMapping("/sources/{source}/refreshes")
    @Operation(summary = "List a source's refreshes, newest first")
    Page<Refresh> listRefreshes(@PathVariable String source, PageRequest page) {
        return page.page(
                history.newestFirst(
                        catalog.source(source), page.after(0, Long::valueOf).orElse(Long.MAX_VALUE), page.fetchSize()),
                refresh -> List.of(Long.toString(refresh.position())));
    }

    @GetMapping("/refreshes/{id}")
    @Operation(summary = "Read a refresh, with its live progress")
    ResponseEntity<Refresh> getRefresh(@PathVariable String id) {
        Refresh refresh = history.get(id);
        return ResponseEntity.ok().eTag(ETags.of(StoredJson.write(refresh))).body(refresh);
    }

    @GetMapping("/refreshes/{id}/files")
    @Operation(summary = "List a refresh's units of work, live")
    Page<JobFiles.WorkUnit> listRefreshFiles(@PathVariable String id, PageRequest page) {
        return page.page(
                JobFiles.list(
                        jdbc,
                        history.get(id).id(),
                        page.after(0, Long::valueOf).orElse(0L),
                        page.after(1, Integer::valueOf).orElse(0),
                        page.fetchSize()),
                unit -> List.of(Long.toString(unit.jobId()), Integer.toString(unit.position())));
    }

    @PostMapping("/refreshes/{id}/cancel")
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Cancel the tables of a refresh that have not committed")
    Refresh cancelRefresh(@PathVariable String id) {
        UUID refreshId = history.get(id).id();
        refreshes.cancel(refreshId);
        dispatcher.interrupt(refreshId);
        return history.get(id);
    }
}
