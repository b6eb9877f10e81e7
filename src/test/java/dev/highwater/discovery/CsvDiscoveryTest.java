package dev.highwater.discovery;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** In the tables of cases, {@code ~} ends a line. */
class CsvDiscoveryTest extends DiscoveringTest {

    private JsonNode discoverText(String text) {
        write("a.csv", text.split("~", -1));
        return discover("a.csv");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            v~1~-2~ 3                              ! integer  ! 1~-2~3                  !
            v~042~7                                ! string   ! 042~7                   ! '042'
            v~12345678901234567890                 ! string   ! 12345678901234567890    !
            v~+4915112345678                       ! string   ! +4915112345678          !
            v~192.168.100.200                      ! string   ! 192.168.100.200         !
            v~12E3                                 ! string   ! 12E3                    !
            zip~10115                              ! string   ! 10115                   ! codes
            v~1.50~2~1e-3                          ! decimal  ! 1.50~2~0.001            !
            v~1,5~1.234,50~1.000                   ! decimal  ! 1.5~1234.50~1000        !
            v~"1,234"~"1,234.5"                    ! decimal  ! 1234~1234.5             !
            v~"1,234"~5                            ! string   ! 1,234~5                 ! csv.decimalSeparator
            v~1.234~5                              ! decimal  ! 1.234~5                 ! csv.decimalSeparator
            v~1.5~(2.5)~−3~4.5-                    ! decimal  ! 1.5~-2.5~-3~-4.5        !
            v~(1)~(2)                              ! string   ! (1)~(2)                 ! '(1)'
            v~a~b~Total                            ! string   ! a~b~Total               ! totals
            v~1.5~NaN                              ! double   ! 1.5~NaN                 !
            v~TRUE~false                           ! boolean  ! true~false              !
            v~Y~N                                  ! boolean  ! true~false              !
            v~N~N                                  ! string   ! N~N                     !
            v~A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11 ! guid     ! a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 !
            v~A0EEBC999C0B4EF8BB6D6BB9BD380A11     ! string   ! A0EEBC999C0B4EF8BB6D6BB9BD380A11 !
            v~2024-05-01~1 May 2024                ! date     ! 2024-05-01~2024-05-01   !
            v~2024-05-01~2024-05-01 10:00          ! datetime ! 2024-05-01T00:00:00Z~2024-05-01T10:00:00Z ! timeZone
            v~03/04/2024~13/04/2024                ! date     ! 2024-04-03~2024-04-13   !
            v~3/4/2024 3:05:00 PM~4/13/2024        ! datetime ! 2024-03-04T15:05:00Z~2024-04-13T00:00:00Z !
            v~03/04/2024                           ! string   ! 03/04/2024              ! dd/MM/yyyy or MM/dd/yyyy
            v~13/04/2024~04/13/2024                ! string   ! 13/04/2024~04/13/2024   ! some with the month
            v~2024-02-30                           ! string   ! 2024-02-30              !
            v~1~2~two                              ! string   ! 1~2~two                 ! 'two'
            v~1~NULL~\\N                           ! integer  ! 1~null~null             ! read as null
            v~1582218195625938945~NaN              ! string   ! 1582218195625938945~NaN ! make this column an integer
            v~0.12345678901234567890~inf           ! string   ! 0.12345678901234567890~inf ! would round
            v~0.10000000000000001~NaN              ! double   ! 0.1~NaN                 !
            v~5~NaN                                ! double   ! 5.0~NaN                 ! over 15 digits
            v~"2,4"~7                              ! string   ! 2,4~7                   ! may be a list
            v~"2,4"~"1.234,5"                      ! decimal  ! 2.4~1234.5              ! decimal separators
            v;w~2,4;x~100,200,300;y                ! string   ! 2,4|x~100,200,300|y     ! lists
            v~"100,200,300"                        ! decimal  ! 100200300               ! If it is a list
            v~2024-05-01~infinity~-infinity        ! date     ! 2024-05-01~infinity~-infinity !
            v~13/04/2024 10:00~infinity            ! datetime ! 2024-04-13T10:00:00Z~infinity !
            v~2024-05-01T10:00:00.1234567Z         ! datetime ! 2024-05-01T10:00:00.123456Z ! to the microsecond
            v~2024-05-01~inf                       ! string   ! 2024-05-01~inf          !
            v~"2024-05-01"~"NULL"                  ! date     ! 2024-05-01~null         ! read as null
            sent_at~1692352900~0                   ! datetime ! 2023-08-18T10:01:40Z~1970-01-01T00:00:00Z ! seconds since 1970
            ts~1692352900.25                       ! datetime ! 2023-08-18T10:01:40.250Z ! seconds since 1970
            eventTime~1692352900000                ! datetime ! 2023-08-18T10:01:40Z    ! milliseconds
            created~1692352900000001               ! datetime ! 2023-08-18T10:01:40.000001Z ! microseconds
            ts_ns~1692352900000000000              ! datetime ! 2023-08-18T10:01:40Z    ! nanoseconds
            due_date~19844                         ! date     ! 2024-05-01              ! days since 1970
            birth_date~18264~27000                 ! integer  ! 18264~27000             !
            Date~45413                             ! date     ! 2024-05-01              ! Excel
            ts~1692352900~1692352900000            ! integer  ! 1692352900~1692352900000 !
            ts~2024050109                          ! integer  ! 2024050109              !
            account~1692352900                     ! integer  ! 1692352900              !
            cpu_time~1692352900                    ! integer  ! 1692352900              !
            v~a~NULL                               ! string   ! a~NULL                  ! csv.nullValues
            """)
    void proposesATypeOnlyWhereEveryValueHasOneReading(String text, String type, String rows, String note) {
        JsonNode found = discoverText(text);

        assertThat(onlyTable(found).at("/columns/0/type").stringValue()).isEqualTo(type);
        assertThat(loadAsText(onlyTable(found))).containsExactly(rows.split("~", -1));
        if (note != null) {
            assertThat(notes(found)).contains(note);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            a;b~1,5;2,5~3,5;4                    ! a b               ! 1.5|2.5~3.5|4
            1,5;2,5~3,5;4,5                      ! column_1 column_2 ! 1.5|2.5~3.5|4.5
            a\tb~x, y\t1                         ! a b               ! x, y|1
            a, b~1, x~2, ~3, y                   ! a b               ! 1|x~2|null~3|y
            a,b~1," x"~2," y"                    ! a b               ! 1| x~2| y
            sep=|~a|b~1|2                        ! a b               ! 1|2
            Report~Made on, Monday~~a,b,c~1,2,3  ! a b c             ! 1|2|3
            Report,,~,,~a,b,c~x,y,z              ! a b c             ! x|y|z
            From,2024-05-01~~a,b~x,1             ! a b               ! x|1
            Report~1,x~2,y                       ! column_1 column_2 ! 1|x~2|y
            1,~2,y                               ! column_1 column_2 ! 1|null~2|y
            x,red~y,red                          ! column_1 column_2 ! x|red~y|red
            name,city~Ada,Rome                   ! name city         ! Ada|Rome
            country,2023,2024~NL,5,6             ! country 2023 2024 ! NL|5|6
            ,a,b,,~0,1,2,,                       ! unnamed_1 a b     ! 0|1|2
            ID,id,id,xmin,_hw_x~1,2,3,4,5        ! id id_2 id_3 xmin_2 hw_x ! 1|2|3|4|5
            a,b~1,"say \\"hi\\""                 ! a b               ! 1|say "hi"
            'a','b'~1,'x, y'                     ! a b               ! 1|x, y
            a,b,c~1,2~3,4~5,6,7                  ! a b c             ! 1|2|null~3|4|null~5|6|7
            n,land~NA,NA~1,NL                    ! n land            ! NA|NA~1|NL
            a,b~"1,2",1.234                      ! a b               ! 1,2|1.234
            ,Share,,~Region,A,B,C~N,4%,2%,1%~S,3%,5%,9% ! region a b c ! N|4%|2%|1%~S|3%|5%|9%
            ,,Share~a,b,c~1,2,3                  ! a b c             ! 1|2|3
            ,Share~a,b~1,2~3,4                   ! a b               ! 1|2~3|4
            Sales,by land,,~,in euro,,~land,2022,2023,2024~NL,5,6,7 ! land 2022 2023 2024 ! NL|5|6|7
            ,a~x,y~z,w                           ! unnamed_1 a       ! x|y~z|w
            id,name,~1,a,x~2,b,                  ! id name unnamed_3 ! 1|a|x~2|b|null
            Ada,Rome,~Bob,Oslo,5~Cy,Bern,6       ! column_1 column_2 column_3 ! Ada|Rome|null~Bob|Oslo|5~Cy|Bern|6
            north,~south,5~east,6                ! column_1 column_2 ! north|null~south|5~east|6
            id\tx~1\t"open~2\t12"                ! id x              ! 1|"open~2|12"
            id\tx~1\t"a" b~2\t"c"~3\td           ! id x              ! 1|"a" b~2|"c"~3|d
            x\tid~"open\t1~b\t2                  ! x id              ! "open|1~b|2
            id,x~1,"open~2,12"                   ! id x              ! 1|"open~2|12"
            id\tx~1\t"a\tb"~2\tc                 ! id x              ! 1|a\tb~2|c
            id\tx~1\ta\\tb~2\tc\\\\d~3\t\\N      ! id x              ! 1|a\tb~2|c\\d~3|null
            id\tx~1\t"a"~2\t\\N~3\tb\\\\c        ! id x              ! 1|"a"~2|null~3|b\\c
            id,x~1,"a\\"b"~2,\\N                 ! id x              ! 1|a"b~2|null
            id\tx~1\tC:\\temp~2\t\\\\net\\bin    ! id x              ! 1|C:\\temp~2|\\\\net\\bin
            "n","x"~"1","NULL"~"NULL","a"        ! n x               ! 1|NULL~null|a
            """)
    void findsTheDialect(String text, String names, String rows) {
        JsonNode definition = onlyTable(discoverText(text));

        assertThat(Api.texts(definition.path("columns"), "name")).containsExactly(names.split(" ", -1));
        assertThat(loadAsText(definition)).containsExactly(rows.split("~", -1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252", "UTF-16", "UTF-16LE", "UTF-16BE"})
    void findsTheEncodingInsideGzip(String encoding) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write("id;Größe\r\n1;5 € für Zoë\r\n".getBytes(encoding));
        }
        write("a.csv.gz", packed.toByteArray());

        assertThat(load(onlyTable(discover("")))).containsExactly(Api.json("{id: '1', größe: '5 € für Zoë'}"));
    }

    @ParameterizedTest
    @CsvSource({"windows-1251, Москва", "IBM850, Müller", "x-MacRoman, Zoë and José"})
    void asksForAnEncodingThatItCannotTell(String encoding, String value) throws IOException {
        write("a.csv", ("id,v\n1," + value + "\n").getBytes(encoding));

        JsonNode found = discover("");

        assertThat(found.path("tables")).isEmpty();
        assertThat(notes(found)).contains("csv.encoding");
        JsonNode draft = found.findValue("draft");
        draft.withObject("csv").put("encoding", encoding);
        assertThat(loadAsText(draft)).containsExactly("1|" + value);
    }

    @Test
    void fixesTheOrderOfDayAndMonthForLaterFiles() {
        write("in/a.csv", "day", "13.04.2024");
        JsonNode definition = onlyTable(discover("in"));
        write("in/b.csv", "day", "03.04.2024");

        assertThat(loadAsText(definition)).containsExactly("2024-04-13", "2024-04-03");
    }

    @Test
    void removesByteZeroAndSaysSo() {
        JsonNode found = discoverText("id,v~1,a\0b");

        assertThat(notes(found)).contains("stripNul");
        assertThat(loadAsText(onlyTable(found))).containsExactly("1|ab");
    }

    @Test
    void givesADraftWhereTheSampleHasBadRows() {
        assertThat(columns(onlyDraft(discoverText("a,b~1,2~3,4,5~6,7"), "a.csv, line 3", "quarantine")))
                .containsExactly("a integer", "b integer");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            1\tAnn\t\\N~2\tBob\t5~3\tCy\t6                      ! 1|Ann|null~2|Bob|5~3|Cy|6
            id\tx\ty~1\t"A"\t7~2\t"B\t8~3\tc\t9~4\t12"\t9       ! 1|"A"|7~2|"B|8~3|c|9~4|12"|9
            id,x,n~1,"{""a"":""x\\ny""}",\\N~2,b,5              ! 1|{"a":"x\\ny"}|null~2|b|5
            id,x,n~1,"{""p"":""C:\\\\x""}",\\N~2,b,5            ! 1|{"p":"C:\\\\x"}|null~2|b|5
            id\tx~1\t{"p":"C:\\\\x"}~2\t{"p":"say \\"hi\\""}    ! 1|{"p":"C:\\\\x"}~2|{"p":"say \\"hi\\""}
            id|x|n~1|a|5~2|b\\|c|6~3|d|7                        ! 1|a|5~2|b|c|6~3|d|7
            """)
    void tellsQuotesAndEscapesFromText(String text, String rows) {
        assertThat(loadAsText(onlyTable(discoverText(text)))).containsExactly(rows.split("~", -1));
    }

    @Test
    void findsStrayQuotesFarBelowTheFirstLines() {
        JsonNode found = discoverText("id\tx~" + "1\ta~".repeat(300) + "2\t\"open~3\t12\"");

        assertThat(loadAsText(onlyTable(found))).hasSize(302).endsWith("2|\"open", "3|12\"");
    }

    @Test
    void keepsQuotesAroundLinesThatOnlyHappenToHaveAsManyFields() {
        assertThat(loadAsText(onlyTable(discoverText("id,x~1,\"Dear Ada~well, yes\"~2,b"))))
                .containsExactly("1|Dear Ada\nwell, yes", "2|b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            id\tx~1\t"open~2\t12" ! id\tx~3\t"a\tb"   ! csv.quote
            id\tx~1\t\\N          ! id\tx~2\tC:\\data ! csv.backslashEscapes
            """)
    void givesADraftWhereFilesDisagreeOnQuotesOrEscapes(String one, String other, String setting) {
        writeText("in/a.csv", one);
        writeText("in/b.csv", other);

        assertThat(columns(onlyDraft(discover("in"), "in/a.csv", "in/b.csv", setting)))
                .containsExactly("id integer", "x string");
    }

    @Test
    void notesAFileThatIsOverALimit() {
        JsonNode found = discoverText(
                IntStream.range(0, 1501).mapToObj(each -> "c" + each).collect(joining(",")));

        assertThat(found.path("tables")).isEmpty();
        assertThat(notes(found)).contains("LIMIT_EXCEEDED");
    }
}
