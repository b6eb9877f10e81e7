package dev.highwater.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.format.OpenFile;
import dev.highwater.model.InputType;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Storage;
import dev.highwater.storage.folder.FolderStorage;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.TestInput;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What every kind of input does alike, or as it declares. */
@ParameterizedClass
@EnumSource(InputType.class)
class InputContractTest extends ServiceTest {

    private static final String FULL = "mode: 'full', tables: ['t']";

    @Parameter
    InputType type;

    private TestInput files;

    @BeforeEach
    void beginLake() {
        files = TestInput.of(type, lake, "t");
    }

    @Test
    void aListingHasEveryFileInTheOrderOfTiesAndOpensThem() throws IOException {
        List<String> paths = List.of(files.put("first", "1=a"), files.put("z", "2=b"), files.put("m", "3=c"));

        Listing listing = input().list(HourWindow.ALL);

        assertThat(listing.files())
                .extracting(LakeFile::path)
                .containsExactly(paths.get(0), paths.get(2), paths.get(1));
        assertThat(input().list(HourWindow.ALL)).isEqualTo(listing);
        for (LakeFile file : listing.files()) {
            try (OpenFile open = file.open(storage(), spec(), Limits.DEFAULT)) {
                assertThat(open.undeclaredColumns()).isEmpty();
                assertThat(open.nextPart()).isNotNull();
            }
            file.requireSameVersion(storage());
        }
    }

    @Test
    void aRefreshReadsWhatIsNewAndNothingElse() throws IOException {
        load();
        assertThat(provenRefresh("").path("filesRead").intValue()).isZero();

        files.put("third", "4=d");
        JsonNode result = provenRefresh("");

        assertThat(result.path("filesRead").intValue()).isOne();
        assertThat(effect(result)).containsExactly(1, 0, 0);
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c", "4=d");
        assertThat(status().path("rowCount").intValue()).isEqualTo(4);
    }

    @Test
    void aFilterReadsAColumnThatIsNotStored() throws IOException {
        files.put("first", "1=a", "2=gone");
        define(files.fields() + """
                , onNewColumn: 'fail', filter: [{column: 'v', op: 'ne', value: 'gone'}],
                columns: [{name: 'v', type: 'string', stored: false}, {name: 'id', type: 'integer'}, {name: 'ts', type: 'datetime'}]""");
        refresh();
        files.put("second", "3=gone", "4=d");

        provenRefresh("");

        assertThat(api.all(table + "/rows", 10))
                .allSatisfy(row -> assertThat(row.propertyNames()).containsExactly("id", "ts"))
                .extracting(row -> row.path("id").stringValue())
                .containsExactly("1", "4");
    }

    @Test
    void aTouchedLakeIsUnchanged() throws IOException {
        load();

        touchLake();

        assertThat(verification()).containsOnly(0);
        JsonNode result = provenRefresh("");
        assertThat(result.path("filesRead").intValue()).isZero();
        assertThat(warnings(result)).isEmpty();
        assertThat(warnings(status())).isEmpty();
    }

    @Test
    void aFileWithOtherRowsTakesItsOldOnesBack() throws IOException {
        load();

        files.put("second", "2=B", "4=d");

        assertThat(effect(provenRefresh(""))).containsExactly(1, 1, 1);
        assertThat(rows()).containsExactly("1=a", "2=B", "4=d");
    }

    @Test
    void aMissingFileMeansWhatTheInputDeclares() throws IOException {
        load();
        boolean rowsStay = switch (input().missingFile()) {
            case EXPIRED, KEPT -> true;
            case DELETED, SUPERSEDED, OUTDATED -> false;
        };

        files.remove("second");
        provenRefresh("");

        assertThat(rows()).isEqualTo(rowsStay ? List.of("1=a", "2=b", "3=c") : List.of("1=a"));
        if (rowsStay) {
            failure("HISTORY_MISSING", FULL);
        }
        provenRefresh(rowsStay ? FULL + ", allow: ['HISTORY_MISSING']" : FULL);
        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void aFolderThatIsGoneIsNoEmptyTable() throws IOException {
        load();

        Files.move(lake.resolve("t"), lake.resolve("elsewhere"));

        failure("FOLDER_NOT_FOUND", "");
        failure("FOLDER_NOT_FOUND", FULL);
        assertThat(rows()).hasSize(3);
    }

    @Test
    void anInputWithoutRowsStopsAFullRefresh() throws IOException {
        load();

        files.put("first");
        files.put("second");

        assertThat(failure("EMPTY_SOURCE", FULL).path("message").stringValue()).contains(input().baseName());
        assertThat(rows()).hasSize(3);
    }

    @Test
    void aFailedRefreshMovesNothingOnAndItsFileCanBeSkipped() throws IOException {
        load();
        files.put("third", "4=d");
        String bad = files.put("fourth", "=no key");

        JsonNode error = failure("BAD_ROW", "");
        assertThat(error.path("relativePath").stringValue()).isEqualTo(bad);
        assertThat(rows()).hasSize(3);

        api.post(
                        table + "/skipped-files",
                        "{relativePath: '%s', version: %s}".formatted(bad, error.required("version")))
                .expect(201);
        assertThat(warnings(provenRefresh(""))).containsExactly("FILE_SKIPPED");
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c", "4=d");
    }

    @Test
    void aRecomputeKeepsToItsScopeAndLeavesTheRestToTheNextRefresh() throws IOException {
        load();
        files.put("third", "4=d", "5=e");

        refresh("mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'eq', value: 4}]}");
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c", "4=d");

        assertThat(effect(provenRefresh(""))).containsExactly(1, 0, 0);
    }

    @Test
    void verifyFindsAndAFullRefreshMendsWhatWasChangedByHand() throws IOException {
        load();
        sql("update $t set v = 'by hand' where id = 1");
        sql("delete from $t where id = 2");

        assertThat(verification()).containsExactly(1, 0, 1, 0);
        assertThat(effect(provenRefresh(FULL))).containsExactly(1, 1, 0);
    }

    @Test
    void onlyInputWithHoursTakesACutoff() throws IOException {
        load();
        boolean hasHours = spec().input().hasHours();

        api.post(source + "/refreshes", "{%s, processIncrementalFrom: '2024-01-01', dryRun: true}".formatted(FULL))
                .expect(hasHours ? 202 : 400);
        assertThat(status().path("processedUntil").isString()).isEqualTo(hasHours);
    }

    @Test
    void discoveryRecognisesItAndPreviewShowsItsRows() throws IOException {
        files.putRecognisably("1=a", "2=b", "3=c");

        JsonNode proposed = api.post(source + "/discover", "{}").expect(200).path("tables");

        assertThat(proposed.valueStream().map(each -> each.at("/input/type").stringValue()))
                .containsExactly(type.wireName());
        JsonNode previewed =
                api.post(source + "/preview", proposed.get(0)).expect(200).path("rows");
        api.put(table, ((ObjectNode) proposed.get(0)).put("name", "t")).expect(201);
        refresh();
        assertThat(previewed).hasSize(3).containsExactlyElementsOf(api.all(table + "/rows", 10));
    }

    @ParameterizedTest
    @EnumSource(InputType.class)
    void aTableMovesOnToAnyOtherInput(InputType next) throws IOException {
        load();
        TestInput others = TestInput.of(next, lake, "other");
        others.put("first", "1=A", "7=g");

        JsonNode saved = api.put(table, definition(others.fields() + ", fullRefresh: {}"))
                .json();
        result(saved.path("refreshId").stringValue(), "SUCCEEDED");
        others.put("second", "8=h");
        provenRefresh("");

        assertThat(rows()).containsExactly("1=A", "7=g", "8=h");
        assertThat(status().path("deltaVersion").isNumber()).isEqualTo(next == InputType.DELTA);
        assertThat(status().path("icebergSnapshot").isString()).isEqualTo(next == InputType.ICEBERG);
    }

    private void load() throws IOException {
        files.put("first", "1=a");
        files.put("second", "2=b", "3=c");
        define(files.fields());
        assertThat(effect(refresh())).containsExactly(3, 0, 0);
    }

    private LakeInput input() {
        return InputKinds.open(Lake.of(storage()), spec().input());
    }

    private Storage storage() {
        return new FolderStorage(lake, new AllowedRoots(List.of(lake)));
    }

    private TableSpec spec() {
        return StoredJson.read(definition(files.fields()).toString(), TableDefinition.class)
                .spec();
    }
}
