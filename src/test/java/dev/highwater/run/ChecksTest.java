package dev.highwater.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ChecksTest extends ServiceTest {

    private static final String FULL = "mode: 'full', tables: ['t']";
    private static final String QUARANTINE = "onBadRow: 'quarantine', maxBadPercent: 100, ";
    private static final String LETTERS = "{name: 'letters', column: 'v', op: 'matches', value: '[a-z]+'}";
    private static final String GIVEN = "{name: 'given', column: 'v', op: 'notNull', severity: 'warn'}";

    @Test
    void theUpsertsThatATableWouldKeepAreCheckedAndCounted() {
        full(
                "a.csv",
                "1,a,2024-01-01",
                "2,b2,2024-01-01",
                "3,,2024-01-01",
                "4,filtered!,2024-01-01",
                "5,erased!,2024-01-01",
                "60,B,2024-01-01",
                "61,c,2024-01-01");
        deletes("2024/03/10/05", "d.csv", "70,2024-03-10");
        String fields = QUARANTINE
                + "filter: [{column: 'id', op: 'ne', value: 4}], checks: [%s, %s, {name: 'small', column: 'id', op: 'lt', value: 10, severity: 'warn'}]"
                        .formatted(LETTERS, GIVEN);
        define(fields);
        result(
                api.post(table + "/erasures", "{keys: [[5]]}")
                        .expect(202)
                        .path("id")
                        .stringValue(),
                "SUCCEEDED");
        JsonNode counts = Api.json(
                "[{name: 'letters', severity: 'error', failed: 2}, {name: 'given', severity: 'warn', failed: 1}, {name: 'small', severity: 'warn', failed: 2}]");

        assertThat(preview(fields).expect(200).path("checks")).isEqualTo(counts);
        assertThat(refresh("dryRun: true").path("checks")).isEqualTo(counts);
        assertThat(refresh().path("checks")).isEqualTo(counts);
        assertThat(rows()).containsExactly("1=a", "3=", "61=c");
        assertThat(api.get(table + "/explain?key=2").at("/badRow/reason").stringValue())
                .isEqualTo("it fails the check letters");
    }

    @Test
    void onlyANewOrChangedErrorCheckNeedsAFullRefresh() {
        full("a.csv", "1,a,2024-01-01", "2,B,2024-01-01");
        define(QUARANTINE + "checks: [%s]".formatted(LETTERS));
        refresh();

        assertThat(edit(LETTERS.replace("[a-z]", "[a-c]")).problem(409, "FULL_REFRESH_REQUIRED"))
                .containsExactly("checks");
        edit(LETTERS.replace("letters", "renamed") + ", " + GIVEN).expect(200);
        edit(GIVEN.replace("warn", "error")).problem(409, "FULL_REFRESH_REQUIRED");
        edit(GIVEN).expect(200);
        assertThat(verification()).containsOnly(0);
        assertThat(rows()).containsExactly("1=a");
        refresh(FULL);
        assertThat(rows()).containsExactly("1=a", "2=B");
    }

    @Test
    void aWarningCheckCostsNoRowEvenIfItsUnstoredValueIsBad() {
        write("t/FullData/a.csv", "id,v,ts,n", "1,a,2024-01-01,x", "2,b,2024-01-01,", "3,c,2024-01-01,-1");
        String columns = "columns: [%s, {name: 'n', type: 'integer', stored: false}]".formatted(COLUMNS);
        define(columns);
        refresh();

        api.put(
                        table,
                        definition(columns
                                + ", checks: [{name: 'positive', column: 'n', op: 'gt', value: 0, severity: 'warn'}]"))
                .expect(200);

        assertThat(refresh(FULL).at("/checks/0/failed").intValue()).isEqualTo(2);
        assertThat(rows()).hasSize(3);
    }

    @Test
    void withoutQuarantineACheckFailsTheRefreshAndAConstraintPointsToChecks() {
        full("a.csv", "1,a,2024-01-01");
        define("checks: [%s]".formatted(LETTERS));
        refresh();
        upserts("2024/03/10/05", "u.csv", "2,B,2024-03-10");
        assertThat(failure("BAD_ROW", "").path("message").stringValue()).contains("line 2, column v", "letters");

        sql("alter table $t add check (v <> 'b')");
        upserts("2024/03/10/05", "u.csv", "2,b,2024-03-10");
        assertThat(failure("CONSTRAINT_VIOLATED", "").path("message").stringValue())
                .contains("the table's checks");
    }

    @Test
    void namesPatternsAndTheNumberOfChecksAreBounded() {
        assertThat(refused(
                        LETTERS,
                        LETTERS,
                        GIVEN.replace("given", " "),
                        GIVEN.replace("given", "x".repeat(101)),
                        "{name: 'a', column: 'id', op: 'matches', value: '1'}",
                        "{name: 'b', column: 'v', op: 'matches', value: '(?=a)'}",
                        "{name: 'c', column: 'v', op: 'notIn', value: 'a'}"))
                .containsExactlyInAnyOrder(
                        "checks[1].name",
                        "checks[2].name",
                        "checks[3].name",
                        "checks[4].op",
                        "checks[5].value",
                        "checks[6].value");
        for (String pattern : List.of("((a{1000}){1000}){1000}", "a{600}b{600}", "a".repeat(501))) {
            assertThat(preview("checks: [%s]".formatted(LETTERS.replace("[a-z]+", pattern)))
                            .body())
                    .contains("checks[0].value", "too large");
        }
        define("checks: [%s]".formatted(LETTERS.replace("[a-z]+", "[a-z]{1,64}@[a-z]{1,255}[.][a-z]{2,63}")));
        assertThat(preview(IntStream.rangeClosed(0, 100)
                                .mapToObj(i -> GIVEN.replace("given", "c" + i))
                                .collect(joining(", ", "checks: [", "]")))
                        .body())
                .contains("limit of 100 checks");
    }

    @Test
    void previewTellsOfTheRowsThatAFilterDropsForANull() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "3,,2024-01-01", "4,,2024-01-01");
        String filter = "filter: [{column: 'v', op: '%s', value: 'a'}, {column: 'id', op: 'notIn', value: [4, 5]}]";

        JsonNode dropping = preview(filter.formatted("ne")).expect(200);
        assertThat(Api.texts(dropping.path("rows"), "id")).containsExactly("2");
        assertThat(dropping.path("droppedForNull").intValue()).isOne();
        assertThat(dropping.at("/warnings/0/message").stringValue()).contains("v is null", "isDistinctFrom");
        JsonNode keeping = preview(filter.formatted("isDistinctFrom")).expect(200);
        assertThat(Api.texts(keeping.path("rows"), "id")).containsExactly("2", "3");
        assertThat(warnings(keeping)).isEmpty();
    }

    @Test
    void aScopeTakesIsDistinctFromAndNotInButNotMatches() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "3,,2024-01-01");
        define("");
        refresh();
        sql("update $t set ts = now()");
        String scope =
                "mode: 'recompute', tables: ['t'], dryRun: true, scope: {where: [{column: 'v', op: '%s', value: %s}]}";

        assertThat(effect(refresh(scope.formatted("isDistinctFrom", "'a'")))).containsExactly(0, 2, 0);
        assertThat(effect(refresh(scope.formatted("notIn", "['a', 'c']")))).containsExactly(0, 1, 0);
        assertThat(api.post(source + "/refreshes", "{" + scope.formatted("matches", "'a'") + "}")
                        .problem(400, "INVALID_REQUEST"))
                .containsExactly("scope.where[0].op");
    }

    private Api.Answer preview(String fields) {
        return api.post(source + "/preview", definition(fields));
    }

    private List<String> refused(String... checks) {
        return preview("checks: [%s]".formatted(String.join(", ", checks))).problem(400, "INVALID_REQUEST");
    }

    private Api.Answer edit(String checks) {
        return api.put(table, definition(QUARANTINE + "checks: [" + checks + "]"));
    }
}
