package dev.highwater.console;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.access.Caller;
import dev.highwater.access.Permission;
import dev.highwater.model.Failure;
import dev.highwater.model.Guard;
import dev.highwater.model.Warning;
import dev.highwater.refresh.Mode;
import dev.highwater.refresh.Refresh;
import dev.highwater.refresh.RefreshRequest;
import dev.highwater.refresh.status.SourceStatus.TableStatus;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A button, with the permission that it takes and the requests to the API that it stands for. */
record Action(String label, boolean primary, Permission needs, String path, List<ApiRequest> calls) {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record FileVersion(String relativePath, @Nullable String version) {}

    static Action refresh(String label, String source, @Nullable String table) {
        return start(label, true, source, table, Mode.INCREMENTAL, null);
    }

    static Action verify(String source, @Nullable String table) {
        return start("Verify", false, source, table, Mode.VERIFY, null);
    }

    static Action refreshPastDeleteLimit(String source, String table) {
        return start("Refresh, and delete the rows", false, source, table, Mode.INCREMENTAL, Guard.MASS_DELETE);
    }

    /** What can be done about a table's warnings from here. */
    static List<Action> forWarnings(String source, TableStatus table) {
        Stream<Action> mend =
                table.warns(Warning.Code.VERIFY_FAILED) ? Stream.of(mend(source, table.name())) : Stream.empty();
        Stream<Action> dismissals = table.warnings().stream()
                .map(Warning::code)
                .filter(Warning.Code::canBeDismissed)
                .distinct()
                .map(code -> dismiss(source, table.name(), code));
        return Stream.concat(mend, dismissals).toList();
    }

    static Action mend(String source, String table) {
        return start("Mend with a full refresh", false, source, table, Mode.FULL, null);
    }

    static Action pauseOrResume(String source, TableStatus table) {
        String route = Routes.table(source, table.name()) + (table.paused() ? "/resume" : "/pause");
        return post(table.paused() ? "Resume" : "Pause", Permission.ADMIN, route);
    }

    static Action cancel(Refresh refresh) {
        Permission needs = refresh.mode() == Mode.ERASE ? Permission.ADMIN : Permission.REFRESH;
        return post("Cancel", needs, Routes.refresh(refresh.id()) + "/cancel");
    }

    /** Does what a dry run has tried, past the same guards. */
    static Action runForReal(Refresh dryRun) {
        return new Action(
                "Run it for real",
                false,
                Permission.REFRESH,
                Routes.page(Routes.refresh(dryRun.id()) + "/run"),
                List.of(call(
                        "Run it for real", dryRun.source(), dryRun.request().forReal())));
    }

    static Action skip(String source, String table, Failure error, boolean thenRefresh) {
        FileVersion file = new FileVersion(requireNonNull(error.relativePath()), error.version());
        String query = Routes.parameter("relativePath", file.relativePath())
                + (file.version() == null ? "" : "&" + Routes.parameter("version", file.version()));
        String route = Routes.table(source, table);
        ApiRequest skip = new ApiRequest("Skip the file", "POST", route + "/skipped-files", file);
        return new Action(
                thenRefresh ? "Skip the file and refresh" : "Skip the file",
                false,
                Permission.ADMIN,
                Routes.page(route + "/skip?" + query + "&refresh=" + thenRefresh),
                thenRefresh
                        ? List.of(skip, call("Refresh", source, request(table, Mode.INCREMENTAL, null)))
                        : List.of(skip));
    }

    static Action unskip(String source, String table, String file) {
        String route = Routes.table(source, table);
        String query = "?" + Routes.parameter("relativePath", file);
        return new Action(
                "Stop skipping",
                false,
                Permission.ADMIN,
                Routes.page(route + "/unskip" + query),
                List.of(new ApiRequest("Stop skipping", "DELETE", route + "/skipped-files" + query, null)));
    }

    /** Of one table, or of all. */
    static RefreshRequest request(@Nullable String table, Mode mode, @Nullable Guard lifted) {
        return new RefreshRequest(
                mode, table == null ? null : List.of(table), null, lifted == null ? null : List.of(lifted), null, null);
    }

    static ApiRequest call(String purpose, String source, RefreshRequest request) {
        return new ApiRequest(purpose, "POST", Routes.source(source) + "/refreshes", request);
    }

    static List<Action> offeredTo(Caller caller, List<Action> actions) {
        return actions.stream().filter(action -> caller.may(action.needs())).toList();
    }

    private static Action dismiss(String source, String table, Warning.Code code) {
        String route = Routes.table(source, table) + "/warnings/" + code;
        String label = "Dismiss " + code;
        return new Action(
                label,
                false,
                Permission.ADMIN,
                Routes.page(route + "/dismiss"),
                List.of(new ApiRequest(label, "DELETE", route, null)));
    }

    private static Action start(
            String label, boolean primary, String source, @Nullable String table, Mode mode, @Nullable Guard lifted) {
        String query =
                "?mode=" + mode + (table == null ? "" : "&table=" + table) + (lifted == null ? "" : "&allow=" + lifted);
        return new Action(
                label,
                primary,
                Permission.REFRESH,
                Routes.page(Routes.source(source) + "/refreshes" + query),
                List.of(call(label, source, request(table, mode, lifted))));
    }

    private static Action post(String label, Permission needs, String route) {
        return new Action(label, false, needs, Routes.page(route), List.of(new ApiRequest(label, "POST", route, null)));
    }
}
