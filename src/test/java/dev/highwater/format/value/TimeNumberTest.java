package dev.highwater.format.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.format.csv.Sample;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The table's zone is two hours ahead of UTC in summer. */
class TimeNumberTest {
    @TempDir
    Path folder;

    private Sample column(String type, String unit) {
        return new Sample(folder, "value;%s;datePattern=%s".formatted(type, unit)).zone("Europe/Paris");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            datetime | epochSeconds | 1692352800           | 2023-08-18T10:00:00Z
            datetime | epochSeconds | 1692352800.25        | 2023-08-18T10:00:00.250Z
            datetime | epochSeconds | 1.6923528E9          | 2023-08-18T10:00:00Z
            datetime | epochSeconds | -0.5                 | 1969-12-31T23:59:59.500Z
            datetime | epochMillis  | 1692352800123        | 2023-08-18T10:00:00.123Z
            datetime | epochMillis  | 1692352800123.0      | 2023-08-18T10:00:00.123Z
            datetime | epochMillis  | -1                   | 1969-12-31T23:59:59.999Z
            datetime | epochMicros  | 253402300799999999   | 9999-12-31T23:59:59.999999Z
            datetime | epochNanos   | 1692352800123456789  | 2023-08-18T10:00:00.123456789Z
            datetime | epochDays    | 19587                | 2023-08-17T22:00:00Z
            datetime | excelSerial  | 45156.6041666667     | 2023-08-18T12:30:00Z
            datetime | excelSerial  | 45156,5              | 2023-08-18T10:00:00Z
            datetime | epochMillis  | Infinity             | infinity
            date     | epochDays    | -719162              | 0001-01-01
            date     | epochMillis  | 1692316800000        | 2023-08-18
            date     | epochMillis  | 1692309600000        | 2023-08-18
            date     | epochSeconds | -86400               | 1969-12-31
            date     | excelSerial  | 31406                | 1985-12-25
            date     | excelSerial  | 1                    | 1900-01-01
            date     | excelSerial  | 59                   | 1900-02-28
            date     | excelSerial  | 61                   | 1900-03-01
            date     | yyyy-MM-dd   | -infinity            | -infinity
            """)
    void aNumberIsTheTimeThatItCounts(String type, String unit, String text, String expected) {
        assertThat(column(type, unit).parse(text).text(0)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            datetime | epochSeconds | 1692352800000       | check the unit
            datetime | epochSeconds | 999999999999999999  | check the unit
            datetime | epochDays    | 1e20                | check the unit
            datetime | epochNanos   | 1e99999             | check the unit
            datetime | epochMillis  | 2023-08-18          | is not a number
            datetime | epochDays    | 1.5                 | whole number of days
            date     | epochSeconds | 1692352800          | has a time of day
            date     | excelSerial  | 45156.5             | has a time of day
            date     | excelSerial  | 60                  | no day in Excel
            datetime | excelSerial  | 0.5                 | no day in Excel
            """)
    void aNumberThatIsNoSuchTimeIsRefused(String type, String unit, String text, String fault) {
        assertThatThrownBy(() -> column(type, unit).parse(text))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(fault);
    }

    @Test
    void aDefaultIsACountOrAStandardTime() {
        assertThat(column("date", "epochDays;default=1").parse("").text(0)).isEqualTo("1970-01-02");
        assertThat(column("date", "epochDays;default=2024-05-01").parse("").text(0))
                .isEqualTo("2024-05-01");
    }

    @Test
    void aMisspelledUnitListsTheUnits() {
        assertThat(Literals.faultOfDatePattern(Sample.column("at;datetime;datePattern=epochMillis")))
                .isEmpty();
        assertThat(Literals.faultOfDatePattern(Sample.column("at;datetime;datePattern=epoch_ms")))
                .hasValueSatisfying(fault -> assertThat(fault).contains("epochMillis", "excelSerial"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1701011200", "1701011200000", "45156.5", "19587"})
    void aCountWithoutItsUnitIsRefusedWithAdvice(String count) {
        assertThatThrownBy(() -> new Sample(folder, "at;datetime").parse(count)).hasMessageContaining("epochMillis");
    }
}
