package dev.highwater.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Producer;
import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ExportDiscoveryTest extends ServiceTest {

    private static final String MONDAY = "id,v\n1,a\n2,b\n3,c\n4,d\n5,e\n";
    private static final String TUESDAY = "id,v\n6,f\n5,e\n4,d\n3,c\n1,A\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t_2024-05-0%d.csv",
                "t/2024/05/0%d/export.csv",
                "t/dt=2024-05-0%d/part-0.csv",
                "t/year=2024/month=5/day=%d/part-0.csv"
            })
    void exportsWhoseRowsRecurAreSnapshots(String path) {
        write(path.formatted(1), MONDAY);
        write(path.formatted(2), TUESDAY);

        JsonNode found = discover();
        api.put(table, found.at("/tables/0")).expect(201);
        refresh();

        assertThat(found.at("/producers/0/producer").stringValue()).isEqualTo(Producer.DATED_EXPORTS.wireName());
        assertThat(Api.texts(found.at("/tables/0/columns"), "name")).containsExactly("id", "v");
        assertThat(rows()).containsExactly("1=A", "3=c", "4=d", "5=e", "6=f");
        write(path.formatted(3), TUESDAY.replace("6,f", "6,F"));
        assertThat(effect(refresh())).containsExactly(0, 1, 0);
    }

    @Test
    void markersAreWaitedForAndOtherFoldersStayColumns() {
        for (String day : List.of("01", "02")) {
            write("t/dt=2024-05-" + day + "/region=north/part-0.csv", MONDAY);
            write("t/dt=2024-05-" + day + "/region=south/part-0.csv", MONDAY);
            write("t/dt=2024-05-" + day + "/_SUCCESS");
        }
        write("t/dt=2024-05-03/region=north/part-0.csv", "id,v", "9,half written");

        api.put(table, discover().at("/tables/0")).expect(201);
        refresh();

        assertThat(query("select concat(region, count(*)) from $t group by region order by 1"))
                .containsExactly("north5", "south5");
    }

    @Test
    void eventsStayAFileSetThoughTheirKeysOrTheirFewValuesRecur() {
        write("readings/2024-05-01.csv", MONDAY);
        write("readings/2024-05-02.csv", "id,v\n1,p\n2,q\n3,c\n4,r\n5,s\n");
        write("clicks/2024-05-01.csv", "id,v\n1,a\n2,b\n3,c\n1,a\n2,b\n");
        write("clicks/2024-05-02.csv", "id,v\n3,c\n1,a\n2,b\n");

        assertThat(discover()
                        .path("tables")
                        .valueStream()
                        .map(each -> each.at("/input/type").stringValue()))
                .containsExactly("fileset", "fileset");
    }

    private JsonNode discover() {
        return api.post(source + "/discover", "{}").expect(200);
    }
}
