package dev.highwater.input.iceberg;

import dev.highwater.format.value.Excerpt;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.IcebergName;
import dev.highwater.storage.IcebergCatalog;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Goes through a catalog within bounds, level by level, and finds where its tables lie. */
final class CatalogSurvey {

    private static final int MAX_NAMESPACES = 200;
    private static final int MAX_TABLES = 500;

    /**
     * @param passedOver a note for each table or namespace that is of no use
     * @param shortfall why the catalog may have further tables
     */
    record Result(List<NamedTable> tables, List<String> passedOver, Optional<String> shortfall) {

        static final Result NO_CATALOG = new Result(List.of(), List.of(), Optional.empty());
    }

    private final IcebergCatalog catalog;
    private final Deque<List<String>> waiting = new ArrayDeque<>();
    private final List<NamedTable> tables = new ArrayList<>();
    private final List<String> passedOver = new ArrayList<>();
    private int namespacesLeft = MAX_NAMESPACES;
    private int tablesLeft = MAX_TABLES;
    private boolean isWhole = true;

    private CatalogSurvey(IcebergCatalog catalog) {
        this.catalog = catalog;
    }

    static Result of(IcebergCatalog catalog) {
        CatalogSurvey survey = new CatalogSurvey(catalog);
        Optional<String> shortfall = survey.walk();
        return new Result(survey.tables, survey.passedOver, shortfall);
    }

    private Optional<String> walk() {
        try {
            enqueue(List.of(), catalog.namespacesIn(List.of()));
            while (!waiting.isEmpty() && tablesLeft > 0) {
                enter(waiting.remove());
            }
        } catch (HighwaterException e) {
            return Optional.of(
                    "The catalog's tables could not all be listed, so Iceberg tables may be proposed by folder. "
                            + e.failure().message());
        }
        return isWhole && waiting.isEmpty()
                ? Optional.empty()
                : Optional.of(("Only part of the catalog was listed: discovery stops at %d namespaces and %d tables."
                                + " Others are proposed by folder, and can be defined by name")
                        .formatted(MAX_NAMESPACES, MAX_TABLES));
    }

    private void enter(List<String> namespace) {
        String shown = Excerpt.quoted(String.join(".", namespace));
        ask("The tables of the namespace " + shown + " were not listed", () -> catalog.tablesIn(namespace))
                .ifPresent(listed -> {
                    List<String> names = within(tablesLeft, listed);
                    tablesLeft -= names.size();
                    names.forEach(name -> locate(new IcebergName(namespace, name)));
                });
        ask("The namespaces below " + shown + " were not listed", () -> catalog.namespacesIn(namespace))
                .ifPresent(listed -> enqueue(namespace, listed));
    }

    private void enqueue(List<String> parent, IcebergCatalog.Names listed) {
        List<String> levels = within(namespacesLeft, listed);
        namespacesLeft -= levels.size();
        for (String level : levels) {
            if (IcebergName.isLevel(level)) {
                waiting.add(Stream.concat(parent.stream(), Stream.of(level)).toList());
            } else {
                passedOver.add("A definition cannot name the namespace %s, so its tables are read by folder"
                        .formatted(Excerpt.quoted(level)));
            }
        }
    }

    private void locate(IcebergName name) {
        String shown = Excerpt.quoted(name.toString());
        if (IcebergName.isTable(name.table())) {
            ask(shown + " is not proposed by name", () -> catalog.load(name))
                    .ifPresent(place -> tables.add(new NamedTable(name, place)));
        } else {
            passedOver.add("A definition cannot name the table %s, so it is read by folder".formatted(shown));
        }
    }

    private List<String> within(int most, IcebergCatalog.Names listed) {
        isWhole &= listed.isWhole() && listed.names().size() <= most;
        return listed.names().stream().limit(most).toList();
    }

    /** A refusal of one request makes a note. A fault of the whole catalog would only repeat itself, and ends the walk. */
    private <T> Optional<T> ask(String consequence, Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (HighwaterException e) {
            switch (e.failure().code()) {
                case ACCESS_DENIED, CATALOG_REFUSED, TABLE_NOT_IN_CATALOG, PATH_NOT_ALLOWED, LIMIT_EXCEEDED ->
                    passedOver.add(consequence + ". " + e.failure().message());
                default -> throw e;
            }
            return Optional.empty();
        }
    }
}
