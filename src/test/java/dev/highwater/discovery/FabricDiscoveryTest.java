package dev.highwater.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ParquetFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class FabricDiscoveryTest extends ProducerTest {

    private static final String FOLDER = "LandingZone/dbo.schema/People/";

    private static String numbered(int number, String extension) {
        return FOLDER + "%020d.%s".formatted(number, extension);
    }

    @Test
    void followsMarkersThatTheFirstFileLacks() {
        String columns = "required binary Code (STRING); optional int32 id;";
        writeJson(FOLDER + "_metadata.json", "{'keyColumns': ['Code']}");
        ParquetFiles.write(
                lake.resolve(numbered(1, "parquet")), columns, ParquetFiles.row("a", 1), ParquetFiles.row("b", 2));
        JsonNode definition = proposal("", "fabricMirroring");
        assertThat(accept(definition)).containsExactly("a|1", "b|2");

        ParquetFiles.write(
                lake.resolve(numbered(2, "parquet")),
                columns + " required int32 __rowMarker__;",
                ParquetFiles.row("a", 5, 1),
                ParquetFiles.row("a", 3, 4),
                ParquetFiles.row("b", null, 2));
        ParquetFiles.write(
                lake.resolve(numbered(3, "parquet")),
                "required binary Code (STRING); required int32 __rowMarker__;",
                ParquetFiles.row("c", 0));

        assertThat(follow(definition)).containsExactly("a|3", "c|null");
    }

    @Test
    void readsTextAsItsMetadataDescribesIt() {
        write(FOLDER + "_metadata.json", """
                {"KeyColumns": ["id"], "FileFormat": "DelimitedText", "FileExtension": "psv",
                 "SchemaDefinition": {"Columns": [{"Name": "id", "DataType": "Int32"}, {"Name": "tag", "DataType": "String"}]},
                 "FileFormatTypeProperties": {"FirstRowAsHeader": true, "ColumnSeparator": "|", "QuoteCharacter": "'",
                                              "EscapeCharacter": "/", "NullValue": "N/A", "Encoding": "UTF-8"}}
                """);
        writeText(numbered(1, "psv"), "id|tag~1|7~2|8");
        JsonNode definition = proposal("LandingZone", "fabricMirroring");

        writeText(numbered(2, "psv"), "id|tag|__rowMarker__~1|'it/'s|x'|1~2|N/A|1~3|007|0");

        assertThat(accept(definition)).containsExactly("1|it's|x", "2|null", "3|007");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'keyColumns': ['id']}     | 7 | Only 1 of the files up to number 7
            {}                         | 1 | No keyColumns
            {'keyColumns': 'id'        | 1 | No keyColumns
            {'keyColumns': ['other']}  | 1 | the files have no such column
            {'keyColumns': ['id'], 'fileDetectionStrategy': 'LastUpdateTimeFileDetection'} | 1 | set input.orderBy
            """)
    void holdsBackWhatWouldNotBeTheMirroredTable(String metadata, int number, String decision) {
        writeJson(FOLDER + "_metadata.json", metadata);
        writeText(numbered(number, "csv"), "id,name,__rowMarker__~1,Ada,0");

        onlyDraft(discover(""), decision);
    }
}
