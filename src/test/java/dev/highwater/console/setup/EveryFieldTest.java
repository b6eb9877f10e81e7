package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.highwater.console.FieldLabels;
import dev.highwater.definition.SourceDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.testing.Api;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.core.ResolvableType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A field that is added to a definition fails these, until the console has words for it and can set it. */
class EveryFieldTest extends FormsTest {

    private static final List<String> TABLES = List.of(
            """
            input: {type: 'hourly', root: 'u', format: 'parquet', fullFormat: 'csv', upsertsFormat: 'csv', deletesFormat: 'csv',
                    fullHeader: true, upsertsHeader: false, deletesHeader: true, extensions: ['.csv.zst', '*'],
                    fullFolder: 'Full', incrementalFolder: 'Hours', period: 'day'},
            csv: {delimiter: ';', header: false, quote: '', escape: '\\\\', backslashEscapes: true, encoding: 'UTF-16LE',
                  skipRows: 1, nullValues: ['NA', ' ', 'a,"b"'], decimalSeparator: ','},
            columns: [{name: 'id', type: 'integer', sourceName: 'Nr'},
                      {name: 'v', type: 'string', transforms: ['trim'], default: 'none', optional: true, storeAs: 'varchar(40)'},
                      {name: 'ts', type: 'datetime', datePattern: 'epochMillis'},
                      {name: 'price', type: 'decimal', precision: 9, scale: 2},
                      {name: 'hash', type: 'binary', binaryEncoding: 'hex'},
                      {name: 'noise', type: 'string', stored: false},
                      {name: 'twice', type: 'integer', expression: 'id * 2', storeAs: 'integer'},
                      {name: 'file', type: 'string', fromPath: 'relativePath'}],
            target: {schema: 'every_field', table: 'elsewhere'},
            checks: [{column: 'v', name: 'short', op: 'lt', value: 'zz', severity: 'warn'}],
            timeZone: 'Europe/Berlin', filter: [{column: 'id', op: 'in', value: ['1', '2']}], onBadRow: 'quarantine',
            maxBadPercent: 2.5, onDuplicateKey: 'fail', onNewColumn: 'add', staleAfter: 'PT90M', maxDeletePercent: 12.5,
            partitionBy: {column: 'ts', grain: 'month'}, clusterBy: ['id'], distributeBy: {column: 'id', buckets: 2},
            loadedAt: 'loaded_at', changeFeed: {enabled: true, retention: 'P7D'}, history: {enabled: true}""",
            "input: {type: 'fileset', pattern: 't/{at:yyyy}/{*}.csv', format: 'csv', onRemoved: 'delete', lookback: true}",
            """
            input: {type: 'changes', pattern: 't/{*}.parquet', format: 'parquet', initial: 't/LOAD{*}.parquet',
                    operation: {field: 'op', upsert: ['c', null], delete: ['d'], truncate: ['t'], ignore: ['m']},
                    row: 'after', deletedRow: '/before', unchanged: 'as before', readyMarker: '_SUCCESS', settle: 'PT1M',
                    orderBy: [{field: '/source/file', type: 'string'}, {field: '/source/pos', type: 'integer'}]},
            history: {enabled: true, timeField: {field: '/source/ts_ms', datePattern: 'epochMillis'}}""",
            "input: {type: 'snapshots', pattern: 't/{day:yyyy}{day:MM}{day:dd}.csv', format: 'csv', readyMarker: 'done', settle: 'P1D'}",
            "input: {type: 'synapseLink', root: '.', entity: 'account'}",
            "input: {type: 'iceberg', namespace: 'shop.eu', table: 'customers'}");

    /** Nothing asks it, since no table is loaded. */
    @BeforeEach
    void addCatalog() {
        api.put(
                        source,
                        sourceDefinition(
                                "icebergCatalog: {uri: 'http://127.0.0.1:%d/no-catalog'}".formatted(api.port())))
                .expect(200);
    }

    @Test
    void everyFieldHasWords() {
        assertThat(Stream.of(TableDefinition.class, SourceDefinition.class).flatMap(EveryFieldTest::fieldsOf))
                .contains("columns[].default", "webhooks[].secret")
                .allSatisfy(
                        field -> assertThat(FieldLabels.find(field)).as(field).isPresent());
    }

    @Test
    void everyFieldOfATableIsSetAsJsonAndOutlastsAnEdit() {
        Set<String> set = new TreeSet<>();
        define("");
        for (String fields : TABLES) {
            ObjectNode wanted = definition(fields);
            Tab tab = open(table + "/edit");
            tab.open(tab.sendJson(wanted).redirect()).press("save");
            assertThat(api.get(table)).isEqualTo(wanted);

            open(table + "/edit").type("staleAfter", "P9D").press("save");
            assertThat(api.get(table)).isEqualTo(wanted.put("staleAfter", "P9D"));
            valuesOf(wanted, "").keySet().forEach(field -> set.add(field.replaceAll("\\d", "")));
        }

        assertThat(set).containsAll(fieldsOf(TableDefinition.class).toList());
    }

    @Test
    void theFormHasAnInputForAllButAFewOfThem() {
        define("");
        ObjectNode wanted = definition(TABLES.get(0));
        wanted.remove(List.of("clusterBy", "distributeBy"));
        wanted.withArray("columns").remove(7);
        wanted.withObject("target").put("schema", schema + "_other");
        Tab tab = open(table + "/edit");

        valuesOf(wanted, "").forEach((field, value) -> {
            switch (field) {
                case "name", "primaryKey", "input.type", "input.format" -> {}
                case "filter[0].value" -> tab.type(field, "1, 2");
                case "columns[1].transforms" -> tab.type(field, "trim");
                case "columns[1].storeAs" -> tab.type(field, "varchar(n)", "columns[1].length", "40");
                case "csv.quote" -> tab.type(field, "none");
                case "csv.nullValues" -> tab.type(field, "NA ,\" \", \"a,\\\"b\\\"\"");
                case "input.extensions" -> tab.type(field, ".csv.zst, *");
                case "columns[5].stored" -> tab.type("columns[5].load", "false", "columns[5].read", "true");
                default -> {
                    if (!value.asString().equals(tab.value(field))) {
                        tab.type(field, value.asString());
                    }
                }
            }
        });
        tab.type("input.format", "parquet").press("save");

        assertThat(api.get(table)).isEqualTo(wanted);
    }

    @Test
    void everyOtherKindOfInputIsSetInTheForm() {
        define("");
        for (String fields : TABLES.subList(1, TABLES.size())) {
            ObjectNode wanted = definition(fields);
            wanted.remove("history");
            Tab tab = open(table + "/edit");
            if (wanted.path("input").has("table")) {
                tab.type("input.type", "iceberg", "input.byName", "true");
            }
            valuesOf(wanted.path("input"), "input.")
                    .forEach((field, value) -> tab.type(
                            field, value.isArray() ? value.toString().replaceAll("[\\[\\]\"]", "") : value.asString()));
            tab.press("save");

            assertThat(api.get(table)).isEqualTo(wanted);
        }
    }

    @Test
    void theJsonIsCheckedBeforeTheFormTakesIt() {
        define("");
        Tab tab = open(table + "/edit");

        assertThat(tab.sendJson("{\n\"name\": \"t\",\n\"name\": \"u\"}")
                        .expect(422)
                        .text())
                .contains("not valid JSON", "line 3");
        assertThat(tab.sendJson("[]").expect(422).text()).contains("one JSON object");
        assertThat(tab.sendJson(definition("name: 'u', csv: {headers: true}, onBadRow: '</textarea>', fullRefresh: {}"))
                        .expect(422)
                        .html())
                .contains(
                        "cannot change",
                        "csv.headers",
                        "must be one of fail",
                        "is chosen in the form",
                        "&lt;/textarea&gt;");
        assertThat(tab.press("save").text()).contains("Nothing had changed");
    }

    @Test
    void everyFieldOfASourceHasAnInput() {
        Tab tab = open("/new-source");
        StringBuilder pages = new StringBuilder(tab.html());
        pages.append(tab.type("storage.type", "s3").html());
        tab.type("storage.type", "adls");
        for (String auth : List.of("accountKey", "sas", "servicePrincipal")) {
            pages.append(tab.type("storage.auth.type", auth).html());
        }
        tab.type("icebergCatalog.uri", "x");
        for (String auth : List.of("bearer", "clientCredentials")) {
            pages.append(tab.type("icebergCatalog.auth.type", auth).html());
        }
        pages.append(open(source + "/edit")
                .next()
                .type("schedule.enabled", "true", "webhooks[0].url", "x")
                .html());

        assertThat(fieldsOf(SourceDefinition.class))
                .allSatisfy(field -> assertThat(pages.indexOf(" name=\"%s\"".formatted(field.replace("[]", "[0]"))))
                        .as(field)
                        .isPositive());
    }

    @Test
    void aWebhookIsAddedKeptAndTakenAwayWithoutItsSecretComingBack() {
        String url = "http://127.0.0.1:%d/no-hook".formatted(api.port());
        String secret = "whsec_" + "c2VjcmV0".repeat(4);
        Tab tab = open(source + "/edit").next().type("webhooks[0].url", url, "webhooks[0].events", "verify.failed");
        assertThat(tab.next().noteAt("webhooks[0].secret")).contains("is required");

        assertThat(tab.type("webhooks[0].secret", secret).next().html())
                .contains("verify.failed")
                .doesNotContain(secret);
        tab.next();
        open(source + "/edit")
                .next()
                .type("webhooks[0].events", "verify.failed, source.stale")
                .next()
                .next();
        assertThat(api.get(source).path("webhooks"))
                .isEqualTo(Api.json("[{url: '%s', events: ['verify.failed', 'source.stale']}]".formatted(url)));

        open(source + "/edit").next().type("webhooks[0].url", "").next().next();
        assertThat(api.get(source).has("webhooks")).isFalse();
    }

    /** The request for a full refresh is no part of what is stored. */
    private static Stream<String> fieldsOf(Class<?> definition) {
        return Stream.of(definition.getRecordComponents())
                .filter(component -> !component.getName().equals("fullRefresh"))
                .flatMap(EveryFieldTest::fieldsOf);
    }

    private static Stream<String> fieldsOf(RecordComponent component) {
        JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
        String name = renamed == null || renamed.value().isEmpty() ? component.getName() : renamed.value();
        Class<?> element =
                ResolvableType.forType(component.getGenericType()).getGeneric(0).toClass();
        if (element.isRecord()) {
            return fieldsOf(element).map(field -> name + "[]." + field);
        }
        return component.getType().isRecord()
                ? fieldsOf(component.getType()).map(field -> name + "." + field)
                : Stream.of(name);
    }

    /** By their fields, in the order of the definition. */
    private static Map<String, JsonNode> valuesOf(JsonNode object, String group) {
        Map<String, JsonNode> values = new LinkedHashMap<>();
        object.forEachEntry((name, value) -> {
            if (value.isObject()) {
                values.putAll(valuesOf(value, group + name + "."));
            } else if (value.path(0).isObject()) {
                for (int i = 0; i < value.size(); i++) {
                    values.putAll(valuesOf(value.get(i), group + name + "[" + i + "]."));
                }
            } else {
                values.put(group + name, value);
            }
        });
        return values;
    }
}
