package dev.highwater.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormWordsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            If it is a row, set csv.header to false           | If it is a row, set “Header row” to “No, columns in order”
            set csv.delimiter, csv.skipRows or csv.header.    | set “Delimiter”, “Rows to skip” or “Header row”.
            'x' is no date; set the column's datePattern      | 'x' is no date; set the column's “Date pattern”
            set onNewColumn to fail or add                    | set “When a file has a new column” to “Fail the refresh” or “Add it to the table”
            Check tenantId, clientId and clientSecret         | Check “Tenant ID”, “Client ID” and “Client secret”
            set csv.quote to "" to read it                    | set “Quote mark” to “None” to read it
            set csv.skipRows to 2                             | set “Rows to skip” to 2
            needs a value in the lastUpdated column           | needs a value in the “Last-updated column”
            The draft is not complete: primaryKey is required | The draft is not complete: “Primary key” is required
            scope.where[0].value is not an integer            | “Value” of condition 1 is not an integer
            columns[2].datePattern is for dates               | “Date pattern” of column 3 is for dates
            Changing columns[0], input.extensions[1]          | Changing column 1, “File name endings”
            set the table's timeZone                          | set the table's “Time zone of the files”
            """)
    void fieldsAndTheirChoicesGetTheWordsOfTheForm(String message, String worded) {
        assertThat(FormWords.of(message, List.of())).isEqualTo(worded);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'set csv.header to false' is not an integer",
                "'it's the primaryKey' is not an integer",
                "exports/csv.header/lastUpdated.csv, line 2, column lastUpdated: it is null",
                "csv.header.csv has no rows, nor has input.csv",
                "The key (id, lastUpdated) was judged on a sample",
                "names lastUpdated, which is not a column of the table",
                "it has these columns: timeZone, sourceName, datePattern",
                "The default of the filter has the name of the input"
            })
    void whatUsersHaveWrittenStays(String message) {
        assertThat(FormWords.of(message, List.of())).isEqualTo(message);
    }

    @Test
    void soDoesAPathThatReadsLikeAdvice() {
        assertThat(FormWords.of("by primaryKey only.csv: set csv.quote", List.of("by primaryKey only.csv")))
                .isEqualTo("by primaryKey only.csv: set “Quote mark”");
    }
}
