package dev.highwater.discovery;

import static dev.highwater.testing.ParquetFiles.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.infer.FileSample;
import dev.highwater.testing.ParquetFiles;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The key of an hourly table, and whether its deletes find their rows. In the cases, {@code ~} ends a line. */
class KeyDiscoveryTest extends DiscoveringTest {

    private static final String UPSERTS = "t/IncrementalData/2024/03/01/09/Upserts/";

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            id,n,ts~1,10,2024-01-01~2,20,2024-01-01 ! id,n,ts~1.0,11,2024-03-01 !         ! id                ! 1 2
            n,id,ts~10,1.0,2024-01-01~20,2.0,2024-01-01 !                       !         ! id                ! 10 20
            price,name,ts~1.0,a,2024-01-01~2.0,b,2024-01-01 !                   !         ! name              ! 1.0 2.0
            a,b,v,ts~1,2,x,2024-01-01~2,1,x,2024-01-01 !                        ! b,a~2,1 ! a b               ! 2
            a,b,v,ts~1,7,x,2024-01-01~1,8,x,2024-01-01~2,7,x,2024-01-01 !       ! 7,1     ! b a               ! 2 1
            1,1,x,2024-01-01T00:00Z~1,2,x,2024-01-01T00:00Z~3,1,x,2024-01-01T00:00Z ! ! 1,3~2,1 ! column_2 column_1 ! 1
            1,1,2024-01-01T00:00Z~1,2,2024-01-01T00:00Z !                       ! 1       ! column_2          ! 1
            shop,day,n,ts~a,2024-01-01,1,2024-01-01~b,2024-01-01,1,2024-01-01 ! ! shop,day~a,2024-01-01 ! shop day ! b
            """)
    void proposesTheKeyThatRowsAndDeletesHave(
            String full, String upserts, String deletes, String key, String firstValues) {
        JsonNode definition = onlyTable(discoverHourly(full, upserts, deletes));

        assertThat(key(definition)).containsExactly(key.split(" ", -1));
        assertThat(loadAsText(definition).stream().map(row -> row.substring(0, row.indexOf('|'))))
                .containsExactly(firstValues.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', textBlock = """
            id,name,ts~1,a,2024-01-01~1,b,2024-01-01   !  !          ! id looks like the key, but its values repeat
            id,sku,ts~1.5,a,2024-01-01~2,b,2024-01-01  !  !          ! id looks like the key
            id,v,ts~1582218195625938945,a,2024-01-01   ! id,v,ts~1.582218195625939e+18,b,2024-03-01 ! ! last digits may be lost
            id,v,ts~a-1,a,2024-01-01~a-2,b,2024-01-01  !  ! id~A-1   ! they delete nothing
            id,v,ts~1,a,2024-01-01~2,b,2024-01-01      !  ! 77       ! they delete nothing
            id,v,ts~1,a,2024-01-01~2,b,2024-01-01      !  ! nr~1     ! MISSING_COLUMN
            a,b,ts~1,2,2024-01-01~1,3,2024-01-01~2,2,2024-01-01~3,3,2024-01-01 ! ! 2,1,2024-03-01 ! another order
            day,revenue,ts~01/02/2024,10,2024-01-01~02/02/2024,20,2024-01-01 ! ! ! The dates of day
            order_id,line,ts~5,1,2024-01-01~6,1,2024-01-01 ! order_id,line,ts~7,1,2024-03-01~7,2,2024-03-01 ! ! whether line belongs
            ,email,ts~0,a@x,2024-01-01~1,b@x,2024-01-01 ! ,email,ts~0,b@x,2024-03-01 ! ! only count the rows of each file. Check that (email)
            id,v,ts~2,a,2024-01-01~18446744073709551615,b,2024-01-01 ! id,v,ts~2.0,c,2024-03-01 ! ! like 2 and like 2.0
            id,v,updated_at~1,a,1704067200000~2,b,1704067200000 ! ! 2,1709280000 ! lie in 1970
            n,day,ts~1,01/02/2024,2024-01-01~1,02/02/2024,2024-01-01 ! ! ! whether it belongs in primaryKey
            """)
    void givesADraftWhereTheKeyIsInDoubt(String full, String upserts, String deletes, String decision) {
        assertThat(key(onlyDraft(discoverHourly(full, upserts, deletes), decision)))
                .isNotEmpty();
    }

    @Test
    void keysOnUnsignedNumbersBeyondAnInteger() {
        String schema =
                "required int64 id (INTEGER(64,false)); required int32 stock; required binary updated (STRING);";
        ParquetFiles.write(
                lake.resolve("t/FullData/a.parquet"), schema, row(1, 20, "2024-01-01"), row(-1L, 10, "2024-01-01"));
        ParquetFiles.write(lake.resolve(UPSERTS + "a.parquet"), schema, row(1, 19, "2024-03-01"));

        assertThat(loadAsText(onlyTable(discover("t"))))
                .containsExactly("1|19|2024-03-01T00:00:00Z", "18446744073709551615|10|2024-01-01T00:00:00Z");
    }

    @Test
    void keysOnAColumnThatOneFileSavedAsAFloat() {
        String others = "required int32 stock; required binary updated (STRING);";
        ParquetFiles.write(
                lake.resolve("t/FullData/a.parquet"), "required int64 id;" + others, row(1, 20, "2024-01-01"));
        ParquetFiles.write(
                lake.resolve(UPSERTS + "a.parquet"), "required double id;" + others, row(1.0, 19, "2024-03-01"));

        assertThat(loadAsText(onlyTable(discover("t")))).containsExactly("1|19|2024-03-01T00:00:00Z");
    }

    @Test
    void looksBeyondTheSampleForDeletedKeys() {
        String rows = IntStream.rangeClosed(1, FileSample.MAX_ROWS + 1)
                .mapToObj(id -> id + ",2024-01-01")
                .collect(joining("~"));

        JsonNode found = discoverHourly("id,ts~" + rows, null, "id~" + (FileSample.MAX_ROWS + 1));

        assertThat(key(onlyTable(found))).containsExactly("id");
        assertThat(notes(found)).doesNotContain("delete");
    }
}
