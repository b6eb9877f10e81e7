package dev.highwater.cli.load;

import static java.util.Objects.requireNonNull;

import dev.highwater.cli.client.Client;
import dev.highwater.cli.client.Json;
import dev.highwater.cli.files.DefinitionWriter;
import dev.highwater.cli.refresh.RefreshResult;
import dev.highwater.cli.refresh.RefreshWatch;
import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.discovery.Discovery;
import dev.highwater.discovery.NewTables;
import dev.highwater.model.Guard;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.TargetName;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** One run: applies the given files, discovers, refreshes, and says what to do next. */
final class Load {

    private record IncrementalRefresh(List<String> tables, List<Guard> allow) {}

    private final LocalService service;
    private final Client client;
    private final Settings settings;
    private final Shell shell;
    private final LoadRequest request;
    private final Path folder;
    private final BooleanSupplier interrupted;
    private final List<KnownSource> known;
    private final String source;
    private final Definer definer;
    private final Report report;

    Load(LocalService service, Settings settings, LoadRequest request, BooleanSupplier interrupted) {
        this.service = service;
        this.client = service.client();
        this.settings = settings;
        this.shell = settings.shell();
        this.request = request;
        this.folder = request.place().folder();
        this.interrupted = interrupted;
        this.known = service.sources().stream()
                .map(spec -> KnownSource.of(spec, shell.folder()))
                .toList();
        this.source = SourceNames.choose(folder, request.askedName(), known);
        this.definer = new Definer(
                client,
                NewSource.at(source, folder),
                known.stream().anyMatch(other -> other.name().equals(source)));
        this.report = new Report(shell);
    }

    ExitStatus run() {
        if (request.files() != null) {
            definer.apply(request.files(), request.allowsFullRefresh(), request.allow());
        }
        Found found = new Found(request.discovers() ? discover() : new Discovery(List.of(), List.of(), List.of()));
        report.paragraphs(found.lines(request.place().path(), !defined().isEmpty(), request.showsAllNotes()));
        List<String> refusals = definer.add(found.tables());
        List<String> tables =
                defined().stream().map(table -> requireNonNull(table.name())).toList();
        List<RefreshResult> results = refresh(tables);
        Outcomes outcomes = new Outcomes(results, definer.created(), definer.changed());
        report.paragraphs(
                outcomes.lines(found.isEmpty() && found.notesOnDefinedTables().isEmpty()));
        report.paragraphs(refusals);
        showWhatWasLoaded(outcomes);
        report.paragraphs(export());
        if (!found.drafts().isEmpty()) {
            report.paragraphs(found.decisions(source));
            report.block(new DraftFile(shell, request, source).offer(found));
        }
        if (tables.isEmpty() && found.isEmpty()) {
            report.paragraphs(List.of(
                    "There is no table to load in %s.".formatted(request.place().path())));
            return ExitStatus.FAILED;
        }
        return refusals.isEmpty() && found.drafts().isEmpty() ? RefreshWatch.exitStatus(results) : ExitStatus.FAILED;
    }

    private List<TableDefinition> defined() {
        return definer.sourceExists() ? service.tablesOf(source) : List.of();
    }

    private Discovery discover() {
        List<TableDefinition> defined = new ArrayList<>(defined());
        if (request.files() != null) {
            // An edit is not in force until its full refresh has committed.
            request.files().tables().forEach(table -> defined.add(Json.as(table, TableDefinition.class)));
        }
        try {
            return NewTables.in(
                    definer.sourceExists() ? service.lakeOf(source) : service.lakeAt(folder),
                    request.place().file(),
                    defined,
                    request.name() == null ? readElsewhere() : Map.of(),
                    service.limits());
        } catch (HighwaterException e) {
            throw new CommandFailure(
                    ExitStatus.FAILED, e.failure().code() + ": " + e.failure().message());
        }
    }

    /** The files of this folder that the sources around it and within it read. */
    private Map<String, String> readElsewhere() {
        Map<String, String> readers = new HashMap<>();
        for (KnownSource other : known) {
            if (other.overlaps(folder)) {
                Path root = requireNonNull(other.folder());
                service.tablesOf(other.name()).stream()
                        .filter(table -> !table.spec().input().needsCatalog())
                        .forEach(table -> NewTables.filesOf(service.lakeAt(root), table).stream()
                                .map(root::resolve)
                                .filter(file -> file.startsWith(folder))
                                .forEach(file -> readers.put(
                                        folder.relativize(file).toString().replace(File.separatorChar, '/'),
                                        other.name() + "." + table.name())));
            }
        }
        return readers;
    }

    private List<RefreshResult> refresh(List<String> tables) {
        List<String> ids = new ArrayList<>(
                definer.refreshIdByTable().values().stream().distinct().toList());
        // An edit stands or falls with its full refresh, whereas this run makes up for any other.
        definer.earlierRefreshIds().stream()
                .filter(id ->
                        client.get("/refreshes/" + id).path("mode").asString().equals("full"))
                .forEach(ids::add);
        List<String> others = tables.stream()
                .filter(table -> !definer.refreshIdByTable().containsKey(table))
                .toList();
        if (!others.isEmpty()) {
            List<Guard> allow =
                    request.allow().stream().filter(Guard.MASS_DELETE::equals).toList();
            ids.add(client.post(Client.source(source) + "/refreshes", new IncrementalRefresh(others, allow))
                    .path("id")
                    .asString());
        }
        List<RefreshResult> results = ids.isEmpty() ? List.of() : new RefreshWatch(client, shell).await(ids);
        if (interrupted.getAsBoolean()) {
            throw new CancellationException();
        }
        return results;
    }

    private void showWhatWasLoaded(Outcomes outcomes) {
        outcomes.example().ifPresent(table -> {
            TargetName target = defined().stream()
                    .filter(definition -> table.equals(definition.name()))
                    .findFirst()
                    .orElseThrow()
                    .spec()
                    .target();
            String identifier = service.identifier(target.schemaIn(source), target.table());
            if (definer.created().contains(table)) {
                String route = "%s/tables/%s/rows?limit=%d".formatted(Client.source(source), table, FirstRows.COUNT);
                report.block(FirstRows.lines(
                        identifier,
                        client.get(route).path("items").valueStream().toList()));
            }
            List<Path> folders = Stream.concat(
                            Stream.of(folder),
                            known.stream().map(KnownSource::folder).filter(Objects::nonNull))
                    .filter(Files::isDirectory)
                    .toList();
            report.block(new NextSteps(settings, service.database()).lines(folder, folders, identifier));
        });
    }

    private List<String> export() {
        Path file = request.export();
        if (file == null) {
            return List.of();
        }
        DefinitionWriter writer = DefinitionWriter.naming(source);
        defined().forEach(table -> writer.table(StoredJson.tree(table), List.of()));
        NewFiles.write(file, writer.text());
        return List.of(
                "The definitions are in %s. To change a table, edit it there and give the file to -f.".formatted(file));
    }
}
