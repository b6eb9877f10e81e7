package dev.highwater.discovery;

import dev.highwater.catalog.Erasures;
import dev.highwater.catalog.LakeTable;
import dev.highwater.definition.Fields;
import dev.highwater.definition.IcebergCatalogDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.format.CsvHints;
import dev.highwater.model.ErasedKeys;
import dev.highwater.model.HashSecret;
import dev.highwater.model.HashingKey;
import dev.highwater.model.Input;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import dev.highwater.storage.Entry;
import dev.highwater.storage.IcebergCatalog;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Storage;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import dev.highwater.web.Submitted;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Looks into a lake, whether or not its source is saved. It stores nothing. */
@Service
public class Inspector {

    private final Limits limits;
    private final Clock clock;
    private final InspectionSlots slots;
    private final Erasures erasures;
    private final HashSecret secret;

    Inspector(Limits limits, Clock clock, InspectionSlots slots, Erasures erasures, HashSecret secret) {
        this.secret = secret;
        this.erasures = erasures;
        this.limits = limits;
        this.clock = clock;
        this.slots = slots;
    }

    public Page<FolderItem> browse(Storage storage, String path, PageRequest page) {
        Browser browser = new Browser(storage);
        return slots.run(() -> browser.list(browser.locate(path, new Violations()), page));
    }

    /** The outermost ones. */
    public List<String> namespaces(IcebergCatalog catalog) {
        return slots.run(() -> catalog.namespacesIn(List.of()).names());
    }

    /** The names of the source's defined tables are not proposed again. */
    public Discovery discover(Lake lake, Submitted<String> path, List<LakeTable> defined) {
        List<TableSpec> tables =
                defined.stream().map(table -> table.target().spec()).toList();
        return slots.run(() -> {
            Entry start = new Browser(lake.storage()).locate(path.value(), path.violations());
            return Discovery.of(lake, start, tables, limits);
        });
    }

    /** Proposes a table for the files of an input, once their user has said how they are written. */
    public Discovery discoverAgain(Lake lake, Input input, CsvHints hints) {
        return slots.run(() -> Discovery.again(lake, input, hints, limits, clock.instant()));
    }

    /** The source is null while it has not been saved. */
    public Preview preview(@Nullable String source, Lake lake, Submitted<TableDefinition> body) {
        Fields.absent(
                body.value().fullRefresh(), "fullRefresh", "is for PUT; a preview stores nothing", body.violations());
        TableSpec table = body.value().validate(limits, body.violations());
        IcebergCatalogDefinition.requireFor(table.input(), lake.catalog() != null, body.violations());
        body.violations().throwIfAny();
        ErasedKeys erased = source == null ? ErasedKeys.NONE : erasures.keptOutOf(source, table);
        return slots.run(
                () -> new Previewer(lake, table, erased, HashingKey.of(table, secret), limits).read(clock.instant()));
    }
}
