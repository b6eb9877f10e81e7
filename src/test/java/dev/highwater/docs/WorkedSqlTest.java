package dev.highwater.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs the SQL that the manual gives for building on a table. */
class WorkedSqlTest extends ServiceTest {
    private static final Pattern SQL = Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL);
    private static final String HOUR = "orders/IncrementalData/2024/03/10/05/";
    private static final String ORDER = "id,customer_id,total,ordered_at";

    @BeforeEach
    void loadOrders() {
        write("orders/FullData/a.csv", ORDER, "1,3,10,2024-02-01", "2,3,20,2024-03-02");
        define("""
                name: 'orders', input: {type: 'hourly', root: 'orders', format: 'csv'}, lastUpdated: 'ordered_at',
                columns: [{name: 'id', type: 'integer'}, {name: 'customer_id', type: 'integer'}, {name: 'total', type: 'integer'},
                          {name: 'ordered_at', type: 'datetime'}],
                loadedAt: 'loaded_at', changeFeed: {enabled: true, retention: 'PT0S'}""");
        refresh();
    }

    @Test
    void theIncrementalModelAndTheCopyFollowLateRowsAndDeletes() throws IOException {
        List<String> examples = examplesOf("change-feed.md");
        sql("create schema mart_%s".formatted(schema));
        sql(
                local(
                        "create table mart.orders (id bigint primary key, customer_id bigint, total bigint, loaded_at timestamptz)"));
        sql(examples.get(0));
        sql(examples.get(1));

        write(HOUR + "Upserts/u.csv", ORDER, "1,3,11,2024-02-02", "4,3,40,2020-01-01");
        write(HOUR + "Deletes/d.csv", "id", "2");
        refresh();
        sql(examples.get(0));
        sql(examples.get(2));
        assertThat(query(local("select concat(id, '=', total) from mart.orders order by id")))
                .containsExactly("1=11", "2=20", "4=40");
        assertThat(query(local("select concat(id, '=', total) from mart.order_totals order by id")))
                .containsExactly("1=11", "4=40");

        for (String missed : List.of("5", "6")) {
            write(HOUR + "Upserts/" + missed + ".csv", ORDER, missed + ",3,1,2024-02-02");
            clock.set("2024-03-11T0%s:00:00Z".formatted(missed));
            refresh();
        }
        assertThatThrownBy(() -> sql(examples.get(2).replaceAll("(?m)^(BEGIN ISOLATION.*|COMMIT);$", "")))
                .hasMessageContaining("ERROR: The feed has expired");
    }

    @Test
    void theJoinGivesEachOrderTheCityOfItsDay() throws IOException {
        write("customers/FullData/a.csv", "id,city,ts", "3,Lyon,2024-01-05", "3,Turin,2024-03-02");
        define("""
                name: 'customers', input: {type: 'hourly', root: 'customers', format: 'csv'}, history: {enabled: true},
                columns: [{name: 'id', type: 'integer'}, {name: 'city', type: 'string'}, {name: 'ts', type: 'datetime'}]""");
        refresh();

        assertThat(query("select city from (%s) joined order by id"
                        .formatted(examplesOf("history.md").get(0).replace(";", ""))))
                .containsExactly("Lyon", "Turin");
    }

    private List<String> examplesOf(String page) throws IOException {
        return SQL.matcher(Files.readString(Path.of("docs", page)))
                .results()
                .map(found -> local(found.group(1)))
                .toList();
    }

    private String local(String sql) {
        return sql.replace("crm.", schema + ".").replace("mart.", "mart_" + schema + ".");
    }
}
