package dev.highwater.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PlanAndApplyTest extends CommandTest {

    private static final String SOURCE = """
            source:
              name: ${SOURCE}
              storage: {type: folder, path: "${LAKE}"}
              schedule:
                enabled: ${SCHEDULED:-false}
              partitionedCompute: {maxParallelism: 3}
            """;
    private static final String TABLE = """
              - name: t
                input: {type: hourly, root: t, format: csv}
                columns:
                  - {name: id, type: integer}
                  - {name: v, type: string}
                  - {name: ts, type: datetime}
                primaryKey: [id]
                lastUpdated: ts
            """;
    private static final String BOTH = SOURCE + "tables:\n" + TABLE;
    private static final String RETYPED = BOTH.replace("type: string", "type: integer");

    @BeforeEach
    void fillLake() {
        environment.put("SOURCE", schema);
        environment.put("LAKE", lake.toString());
        full("a.csv", "1,7,2024-01-01T00:00:00Z");
    }

    @Test
    void planShowsWhatApplyThenDoesOnce() throws IOException {
        file("a.yaml", BOTH);
        environment.put("SCHEDULED", "true");

        assertThat(out(highwater("plan", "-f", "a.yaml", "--exit-code").expect(4)))
                .isEqualTo("""
                        ~ source s
                            ~ schedule.enabled: false -> true
                        + table s.t
                            + input: {"type":"hourly","root":"t","format":"csv"}
                            + columns[id]: {"type":"integer"}
                            + columns[v]: {"type":"string"}
                            + columns[ts]: {"type":"datetime"}
                            + primaryKey: ["id"]
                            + lastUpdated: "ts"
                        1 to create, 1 to change, 0 to remove, 0 unchanged.
                        """);
        assertThat(Api.json(highwater("plan", "-f", "a.yaml", "--json")
                                .expect(0)
                                .out())
                        .at("/0/tables/0/action")
                        .stringValue())
                .isEqualTo("create");
        assertThat(out(highwater("apply", "-f", "a.yaml", "--wait").expect(0)))
                .contains("+ table s.t\n1 created, 1 changed, 0 removed, 0 unchanged.\n");

        assertThat(rows()).containsExactly("1=7");
        highwater("plan", "-f", "a.yaml", "--exit-code").expect(0);
        assertThat(highwater("apply", "-f", "a.yaml").expect(0).out())
                .isEqualTo("Nothing to change in 1 source and 1 table.\n");
    }

    @Test
    void aFullRefreshAndARemovalEachNeedTheirFlag() throws IOException {
        define("");
        define("name: 'old'");
        refresh();
        file("a.yaml", RETYPED);

        assertThat(out(highwater("plan", "-f", "a.yaml").expect(0))).isEqualTo("""
                ~ table s.t
                    ~ columns[v].type: "string" -> "integer"
                    ! needs a full refresh, for columns[v].type
                - table s.old, whose rows stay
                0 to create, 1 to change, 1 to remove, 1 unchanged.
                apply needs --full-refresh for s.t
                apply needs --remove for s.old
                """);
        assertThat(highwater("apply", "-f", "a.yaml", "--remove").expect(1).err())
                .contains("--full-refresh", "Nothing was changed")
                .doesNotContain("--remove");
        highwater("apply", "-f", "a.yaml", "--full-refresh").expect(1);
        highwater("apply", "-f", "a.yaml", "--full-refresh", "--drop-data").expect(2);
        assertThat(highwater("apply", "-f", "a.yaml", "--full-refresh", "--remove", "--cutoff", "soon")
                        .expect(2)
                        .err())
                .startsWith("--cutoff is not a date");
        assertThat(api.all(source + "/tables", 10)).hasSize(2);

        highwater("apply", "-f", "a.yaml", "--full-refresh", "--remove", "--drop-data", "--wait")
                .expect(0);

        assertThat(query("select v + 1 from $t")).containsExactly("8");
        assertThat(query("select to_regclass('" + schema + ".old') is null")).containsExactly("t");
    }

    @Test
    void aFailedFullRefreshFailsApplyAndLeavesTheEditToBeDone() throws IOException {
        full("b.csv", "2,seven,2024-01-01T00:00:00Z");
        define("");
        refresh();
        file("a.yaml", RETYPED);

        assertThat(highwater("apply", "-f", "a.yaml", "--full-refresh", "--wait")
                        .expect(1)
                        .out())
                .contains("BAD_ROW");

        highwater("plan", "-f", "a.yaml", "--exit-code").expect(4);
    }

    @Test
    void aTableThatComesBackTakesOverItsRows() throws IOException {
        define("");
        refresh();
        highwater("apply", "-f", file("a.yaml", SOURCE).toString(), "--remove").expect(0);
        file("a.yaml", BOTH);

        assertThat(highwater("apply", "-f", "a.yaml", "--full-refresh")
                        .expect(1)
                        .err())
                .contains("--full-refresh --allow TARGET_EXISTS");
        highwater("apply", "-f", "a.yaml", "--full-refresh", "--allow", "TARGET_EXISTS", "--wait")
                .expect(0);

        assertThat(status().path("rowCount").intValue()).isEqualTo(1);
    }

    @Test
    void aFailedTakeoverIsPlannedAgain() throws IOException {
        full("b.csv", "2,seven,2024-01-01T00:00:00Z");
        define("");
        refresh();
        String[] takeOver = {"apply", "-f", "a.yaml", "--remove", "--full-refresh", "--allow", "TARGET_EXISTS", "--wait"
        };
        String renamed = "name: u\n    target: {table: t}";
        file("a.yaml", RETYPED.replace("name: t\n", renamed + "\n"));
        file("edited.yaml", BOTH.replace("name: t\n", renamed + "\n"));
        assertThat(highwater(takeOver).expect(1).out()).contains("BAD_ROW");

        for (String file : List.of("a.yaml", "edited.yaml")) {
            assertThat(out(highwater("plan", "-f", file, "--exit-code").expect(4)))
                    .contains("apply needs --full-refresh --allow TARGET_EXISTS for s.u");
        }
        api.post(source + "/apply", "{tables: [" + api.get(source + "/tables/u") + "]}")
                .problem(409, "TARGET_EXISTS");
        full("b.csv", "2,8,2024-01-01T00:00:00Z");
        highwater(takeOver).expect(0);

        assertThat(query("select v + 1 from $t order by id")).containsExactly("8", "9");
        highwater("plan", "-f", "a.yaml", "--exit-code").expect(0);
    }

    @Test
    void filesThatOnlyNameASourceRemoveNothing() {
        define("name: 'other'");

        Ran.here(environment, folder, "source: ${SOURCE}\ntables:\n" + TABLE, "apply", "-f", "-", "--remove")
                .expect(0);

        assertThat(Api.texts(api.get(source + "/tables").path("items"), "name")).containsExactly("other", "t");
    }

    @Test
    void faultsOfAllSourcesNameTheirLinesAndNoSourceIsApplied() throws IOException {
        file("defs/a.yaml", BOTH.replace("${SOURCE}", schema + "_new"));
        file("defs/b.yaml", BOTH.replace("type: string", "type: text").replace("maxParallelism: 3", "threads: 3"));
        file("defs/c.yaml", "# No such source\nsource: nowhere\ntables: []\n");

        assertThat(highwater("apply", "-f", "defs").expect(2).err().lines())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .startsWith("defs/b.yaml:6: source %s: partitionedCompute.threads is not a known field"
                                        .formatted(schema)),
                        line -> assertThat(line).startsWith("defs/b.yaml:12: table t: columns[1].type must be one of"),
                        line -> assertThat(line).startsWith("defs/c.yaml:2: source nowhere: There is no source"));

        api.call("GET", source + "_new", null).expect(404);
    }

    @Test
    void aSourceThatFailsInSavingIsNamed() throws IOException {
        define("");
        refresh();
        sql("create view $t_view as select * from $t");
        file("a.yaml", SOURCE);

        assertThat(highwater("apply", "-f", "a.yaml", "--remove", "--drop-data")
                        .expect(1)
                        .err())
                .contains("t_view", "Still to be applied: source " + schema);

        assertThat(rows()).containsExactly("1=7");
    }

    private String out(Ran ran) {
        return ran.out().replace(schema, "s");
    }
}
