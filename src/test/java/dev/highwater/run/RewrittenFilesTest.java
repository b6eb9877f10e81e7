package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.Waiting;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The short cuts by which the keys of a rewritten file are found, and derived anew. */
class RewrittenFilesTest extends ServiceTest {

    private static final String HOUR = "2024/03/09/07";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            type: 'string'                                | Zoë 😀                               | Zoë 😀                               | Zoe
            type: 'string', transforms: ['trim', 'lower'] | ab                                   | AB                                   | abc
            type: 'string', transforms: ['hash']          | ab                                   | ab                                   | ba
            type: 'string', storeAs: 'time'               | 08:00                                | 08:00:00.000                         | 08:01
            type: 'integer', storeAs: 'smallint'          | -7                                   | -007                                 | 7
            type: 'decimal', precision: 5, scale: 2       | 1.5                                  | 1.50                                 | 15
            type: 'date'                                  | 2024-01-01                           | 2024-01-01                           | 2024-01-02
            type: 'guid'                                  | f0000000-0000-0000-8000-00000000000a | F0000000-0000-0000-8000-00000000000A | f0000000-0000-0000-8000-00000000000b
            """)
    void aDroppedKeyIsFoundInOtherFilesHoweverTheySpellIt(String type, String key, String sameKey, String otherKey) {
        full("a.csv", key + ",initial,2024-01-01", otherKey + ",initial,2024-01-01");
        upserts(HOUR, "u.csv", sameKey + ",dropped,2024-03-09", otherKey + ",kept,2024-03-09");
        define("columns: [{name: 'id', %s}, {name: 'v', type: 'string'}, {name: 'ts', type: 'datetime'}]"
                .formatted(type));
        refresh();
        assertThat(query("select v from $t order by v")).containsExactly("dropped", "kept");

        upserts(HOUR, "u.csv", otherKey + ",kept,2024-03-09");

        assertThat(effect(provenRefresh(""))).containsExactly(0, 1, 0);
        assertThat(query("select v from $t order by v")).containsExactly("initial", "kept");
    }

    @Test
    void aKeyThatIsGivenTwiceDoesNotStandInForOneThatIsDropped() {
        full("a.csv", "1,initial,2024-01-01");
        upserts(HOUR, "u.csv", "1,dropped,2024-03-09", "2,b,2024-03-09");
        define("");
        refresh();

        upserts(HOUR, "u.csv", "2,b,2024-03-09", "2,again,2024-03-09");
        provenRefresh("");

        assertThat(rows()).containsExactly("1=initial", "2=again");
    }

    @Test
    void aRowThatIsGivenToTheFileMeanwhileIsNotLost() throws SQLException {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01");
        upserts(HOUR, "u.csv", "1,dropped,2024-03-09", "3,c,2024-03-09");
        define("");
        refresh();
        upserts(HOUR, "u.csv", "3,c,2024-03-09");

        String id;
        try (OpenTransaction held = holdCommits()) {
            id = start("");
            Waiting.until(
                    () -> api.get("/refreshes/" + id).at("/progress/phase").stringValue(), "COMMITTING"::equals);
            sql("update $t set _hw_file = (select _hw_file from $t where id = 3) where id = 2");
        }

        assertThat(result(id, "FAILED").at("/error/code").stringValue()).isEqualTo("TARGET_CHANGED");
        refresh();
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");
    }
}
