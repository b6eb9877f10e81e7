package dev.highwater.catalog;

import static java.util.Objects.requireNonNull;

import dev.highwater.access.Caller;
import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.definition.SourceDefinition;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import dev.highwater.web.Submitted;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/sources")
@Tag(name = "Sources")
@Needs(Permission.ADMIN)
record SourceController(Catalog catalog, Sources sources, Applier applier) {

    @GetMapping
    @Operation(summary = "List the sources, by name")
    Page<SourceDefinition> listSources(PageRequest page, @AuthenticationPrincipal Caller caller) {
        return page.page(
                sources.list(page.after(0, Function.identity()).orElse(""), page.fetchSize(), caller),
                source -> List.of(requireNonNull(source.name())));
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Define a source")
    ResponseEntity<SourceDefinition> createSource(
            @RequestBody Submitted<SourceDefinition> body, @AuthenticationPrincipal Caller caller) {
        return answer(sources.create(body, caller));
    }

    @GetMapping("/{source}")
    @Operation(summary = "Read a source's definition, as it was sent but for its secrets")
    ResponseEntity<SourceDefinition> getSource(@PathVariable String source) {
        Source found = catalog.source(source);
        return ResponseEntity.ok().eTag(found.eTag()).body(found.definition());
    }

    @PutMapping("/{source}")
    @Operation(summary = "Define a source, or replace its definition")
    ResponseEntity<SourceDefinition> putSource(
            @PathVariable String source,
            @RequestBody Submitted<SourceDefinition> body,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            @AuthenticationPrincipal Caller caller) {
        return answer(sources.put(source, body, ifMatch, caller));
    }

    @PostMapping("/{source}/apply")
    @Operation(summary = "Define a source with its tables, wholly or not at all, or see what that would change")
    Plan applySource(
            @PathVariable String source,
            @RequestBody Submitted<ApplyRequest> body,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            @AuthenticationPrincipal Caller caller) {
        return applier.apply(source, body, ifMatch, caller);
    }

    @DeleteMapping("/{source}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a source that has no tables, and its history")
    void deleteSource(
            @PathVariable String source,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            @AuthenticationPrincipal Caller caller) {
        sources.delete(source, ifMatch, caller);
    }

    private static ResponseEntity<SourceDefinition> answer(Saved<SourceDefinition> saved) {
        return saved.answer("/api/v1/sources/" + saved.definition().name(), saved.definition());
    }
}
