package dev.highwater.discovery;

import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ParquetFiles;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** In the cases, {@code ~} ends a line, and {@code @1} to {@code @9} stand for times in that order. */
class LastUpdatedDiscoveryTest extends DiscoveringTest {

    private JsonNode discoverWithTimes(String full, @Nullable String upserts, @Nullable String deletes) {
        UnaryOperator<String> spelled = text -> text.replaceAll("@(\\d)", "2023-0$1-01T10:00Z");
        return discoverHourly(spelled.apply(full), upserts == null ? null : spelled.apply(upserts), deletes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            1,a,@3,@1~2,b,@4,@2               ! 1,new,@5,@1                        ! column_3
            1,a,@1,@3~2,b,@2,@4               ! 1,new,@1,@5                        ! column_4
            id,v,synced,created~1,a,@2,@1     ! id,v,synced,created~1,new,@3,@1    ! synced
            id,v,stand,angelegt~1,a,@2,@1     ! id,v,stand,angelegt~1,new,@3,@1    ! stand
            id,v,ts,pin_changed~1,a,@2,@1     ! id,v,ts,pin_changed~1,new,@3,@1    ! ts
            id,v,modified,shipped~1,a,@2,@1   ! id,v,modified,shipped~1,new,@3,@4  ! modified
            id,v,as_of~1,a,2024-01-01         ! id,v,as_of~1,new,2024-03-01        ! as_of
            id,v,one,two~2,a,@1,@1            ! id,v,one,two~1,new,2024-03-01T09:10Z,@2 ! one
            id,v,updated_at~1,new,1692352900000 ! id,v,updated_at~1,old,1692352800000 ! updated_at
            id,v,modified~1,new,20240301101500  ! id,v,modified~1,old,20240301091500  ! modified
            """)
    void takesTheTimeThatRises(String full, String upserts, String lastUpdated) {
        JsonNode definition = onlyTable(discoverWithTimes(full, upserts, null));

        assertThat(definition.path("lastUpdated").stringValue()).isEqualTo(lastUpdated);
        assertThat(loadAsText(definition).get(0)).startsWith("1|new|");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            id,v,created~1,a,@1             !                              ! by its name it stays the same
            id,v,ordered~1,a,@1             ! id,v,ordered~1,b,@1          ! does not rise
            id,v,order_ts~1,a,@2            ! id,v,order_ts~1,b,@1         ! it falls
            id,v,pin_changed,synced~1,a,@2,@2 ! id,v,pin_changed,synced~1,b,@1,@3 ! while synced rises
            1,a,@1,@2~2,b,@1,@2             !                              ! may be it just as well
            id,seen,modified~1,@1,@2        ! id,seen,modified~2,@1,       ! modified may be it just as well
            id,v,modified~1,a,Q1            ! id,v,modified~1,b,Q2         ! No column says when a row changed
            """)
    void givesADraftWhereItWouldRestOnAStandIn(String full, String upserts, String decision) {
        assertThat(key(onlyDraft(discoverWithTimes(full, upserts, null), decision)))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ModifiedOn", "Stand"})
    void asksForThePatternOfAmbiguousDatesAndKeepsThemOutOfTheKey(String name) {
        JsonNode found = discoverHourly(
                "Id;Name;" + name + "~1;a;01/12/2023 07:00~2;b;02/12/2023 07:00",
                "Id;Name;" + name + "~1;c;01/03/2024 09:00",
                "Id;" + name + "~2;01/03/2024 08:00");

        JsonNode draft = onlyDraft(found, "dd/MM/yyyy HH:mm or MM/dd/yyyy HH:mm");
        assertThat(key(draft)).containsExactly("id");
        draft.withObject("/columns/2").put("datePattern", "dd/MM/yyyy HH:mm");
        assertThat(loadAsText(draft)).containsExactly("1|c|2024-03-01T09:00:00Z");
    }

    @Test
    void readsCountedTimesBesideStoredOnes() {
        ParquetFiles.write(
                lake.resolve("t/FullData/a.parquet"),
                "required int64 id; required int64 updated (TIMESTAMP(MILLIS,true));",
                row(1, 1692352800000L));
        write("t/IncrementalData/2024/03/01/09/Upserts/u.csv", "id,updated", "2,1692352900");

        assertThat(loadAsText(onlyTable(discover("t"))))
                .containsExactly("1|2023-08-18T10:00:00Z", "2|2023-08-18T10:01:40Z");
    }
}
