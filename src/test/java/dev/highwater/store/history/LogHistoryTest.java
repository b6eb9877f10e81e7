package dev.highwater.store.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class LogHistoryTest extends HistoryCase {
    private static final String HEADER = "op,lsn,at,id,v,w";

    @Test
    void versionsFollowTheOrderOfChangesWhateverTheirTimesSay() {
        write("t/initial.csv", "id,v,w", "1,a,");
        write("t/log/2.csv", HEADER, "U,30,03.03.2024,1,early,", "U,40,07.03.2024,1,d,", "D,50,08.03.2024,1,,");
        define(log(""));
        provenRefresh("");
        assertThat(versions()).containsExactly("1=a -3", "1=early 3-7", "1=d 7-8");

        write("t/log/1.csv", HEADER, "U,10,02.03.2024,1,b,", "U,20,05.03.2024,1,c,");
        provenRefresh("");
        assertThat(versions()).containsExactly("1=a -2", "1=b 2-5", "1=early 5-7", "1=d 7-8");
    }

    @Test
    void everyTruncateEndsTheVersionsBeforeItInAnyOrderOfArrival() {
        write("t/initial.csv", "id,v,w", "1,a,");
        write("t/log/2.csv", HEADER, "U,40,04.03.2024,1,b,", "U,70,07.03.2024,1,c,");
        define(log(""));
        refresh();
        write("t/log/1.csv", HEADER, "T,30,03.03.2024,,,", "T,50,05.03.2024,,,");
        provenRefresh("");
        write("t/log/0.csv", HEADER, "U,20,02.03.2024,2,late,");
        provenRefresh("");
        assertThat(versions()).containsExactly("1=a -3", "1=b 4-5", "1=c 7-", "2=late 2-3");

        write("t/log/1.csv", HEADER, "T,50,05.03.2024,,,");
        provenRefresh("");
        List<String> withOne = List.of("1=a -4", "1=b 4-5", "1=c 7-", "2=late 2-5");
        assertThat(versions()).isEqualTo(withOne);
        provenRefresh(FULL);
        assertThat(versions()).isEqualTo(withOne);
    }

    @Test
    void anUnchangedValueIsThatOfThePrecedingChangeAlsoOfALateOne() {
        write("t/initial.csv", "id,v,w", "1,a,0");
        write("t/log/2.csv", HEADER, "U,30,03.03.2024,1,same,3");
        define(log(", unchanged: 'same'"));
        refresh();
        write("t/log/3.csv", HEADER, "U,40,04.03.2024,1,same,4");
        provenRefresh("");
        assertThat(versions()).containsExactly("1=a -3", "1=a 3-4", "1=a 4-");

        write("t/log/1.csv", HEADER, "U,20,02.03.2024,1,b,same");
        provenRefresh("");
        assertThat(versions()).containsExactly("1=a -2", "1=b 2-3", "1=b 3-4", "1=b 4-");
        assertThat(query("select w from $t_history order by _hw_valid_from")).containsExactly("0", "0", "3", "4");
    }

    @Test
    void aNewInitialExportComesAfterTheChangesThatItMakesNeedless() throws IOException {
        write("t/initial.csv", "at,id,v,w", "01.03.2024,1,a,");
        write("t/log/1.csv", HEADER, "U,10,02.03.2024,1,b,", "T,20,03.03.2024,,,", "U,30,04.03.2024,1,c,");
        define(log(""));
        refresh();
        remove("t/log/1.csv");
        write("t/initial.csv", "at,id,v,w", "06.03.2024,1,exported,");
        write("t/log/2.csv", HEADER, "U,90,08.03.2024,1,e,");

        provenRefresh(FULL + ", allow: ['HISTORY_MISSING']");

        assertThat(versions()).containsExactly("1=a 1-2", "1=b 2-3", "1=c 4-6", "1=exported 6-8", "1=e 8-");
    }

    @Test
    void aChangeWithoutItsTimeIsABadRow() {
        write("t/initial.csv", "id,v,w", "1,a,");
        write("t/log/1.csv", HEADER, "U,10,,1,b,");
        define(log(""));

        assertThat(failure("BAD_ROW", "").path("message").stringValue())
                .contains("line 2, column at", "dates it in the history");
    }

    @Test
    void aNewInitialExportWithoutTimesTakesEffectWithTheRefresh() throws IOException {
        write("t/initial.csv", "id,v,w", "1,a,", "2,a,", "3,a,");
        write("t/log/1.csv", HEADER, "U,10,02.03.2024,1,b,", "U,11,02.03.2024,2,b,", "U,12,02.03.2024,3,b,");
        define(log(""));
        refresh();
        remove("t/log/1.csv");
        write("t/initial.csv", "id,v,w", "1,b,", "2,exported,", "3,exported,");
        write("t/log/2.csv", HEADER, "U,90,08.03.2024,3,e,");

        provenRefresh(FULL + ", allow: ['HISTORY_MISSING']");
        provenRefresh(FULL);

        assertThat(versions())
                .containsExactly(
                        "1=a -2", "1=b 2-", "2=a -2", "2=b 2-10", "2=exported 10-", "3=a -2", "3=b 2-8", "3=e 8-");
    }

    @Test
    void withoutATimeFieldEachRefreshIsAStateAndThoseGiveWayToTheFilesThatAreLeft() throws IOException {
        write("t/initial.csv", "id,v,w", "1,a,", "2,a,");
        write("t/log/1.csv", HEADER, "U,10,02.03.2024,1,b,");
        define(log("") + ", " + HISTORY);
        refresh();
        clock.set("2024-03-14T00:00:00Z");
        write("t/log/2.csv", HEADER, "U,20,11.03.2024,1,c,", "U,30,12.03.2024,1,d,");
        refresh();
        assertThat(versions()).containsExactly("1=b 10-14", "1=d 14-", "2=a 10-");

        remove("t/log/1.csv");
        write("t/log/3.csv", HEADER, "U,40,13.03.2024,1,e,");
        edit(log("") + ", fullRefresh: {allow: ['HISTORY_MISSING']}");
        assertThat(versions()).containsExactly("1=b 10-11", "1=c 11-12", "1=d 12-13", "1=e 13-", "2=a 10-");
    }

    private static String log(String further) {
        return """
                input: {type: 'changes', format: 'csv', initial: 't/initial.csv', pattern: 't/log/{*}.csv', orderBy: [{field: 'lsn', type: 'integer'}],
                        operation: {field: 'op', upsert: ['U'], delete: ['D'], truncate: ['T']}%s},
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'w', type: 'string'}],
                lastUpdated: null, maxDeletePercent: 100,
                history: {enabled: true, timeField: {field: 'at', datePattern: 'dd.MM.yyyy'}}""".formatted(further);
    }
}
