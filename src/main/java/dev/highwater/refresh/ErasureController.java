package dev.highwater.refresh;

import dev.highwater.access.Caller;
import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.catalog.ErasureRequest;
import dev.highwater.catalog.Erasures;
import dev.highwater.model.Violations;
import dev.highwater.web.Submitted;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/sources/{source}/tables/{table}/erasures")
@Tag(name = "Erasure")
@Needs(Permission.ADMIN)
record ErasureController(Erasures erasures, History history) {

    @PostMapping
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Queue a refresh that erases keys, and keeps them out from then on")
    ResponseEntity<Refresh> eraseKeys(
            @PathVariable String source,
            @PathVariable String table,
            @RequestBody Submitted<ErasureRequest> body,
            @AuthenticationPrincipal Caller caller) {
        UUID id = erasures.request(source, table, body, caller);
        return ResponseEntity.accepted()
                .location(URI.create("/api/v1/refreshes/" + id))
                .body(history.get(id.toString(), caller));
    }

    /** Spring would split a single value at its commas if it bound the key to a list. */
    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Let an erased key, or all of them, come in again")
    @Parameter(name = "key", in = ParameterIn.QUERY, description = "Repeat it for each column of a composite key")
    void liftErasure(
            @PathVariable String source,
            @PathVariable String table,
            @RequestParam(defaultValue = "false") boolean all,
            @Parameter(hidden = true) @RequestParam MultiValueMap<String, String> query,
            @AuthenticationPrincipal Caller caller) {
        if (!all) {
            erasures.lift(source, table, query.getOrDefault("key", List.of()), caller);
        } else if (query.containsKey("key")) {
            throw Violations.refusal("key", "cannot go with all=true");
        } else {
            erasures.liftAll(source, table, caller);
        }
    }
}
