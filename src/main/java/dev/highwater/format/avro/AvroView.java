package dev.highwater.format.avro;

import dev.highwater.format.LogicalField;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowSelection;
import java.util.List;
import java.util.OptionalLong;

/**
 * What a table format says about one of its Avro files. The file then has these columns, whichever it stores.
 *
 * @param records how many were committed, which is all that shows a file that is cut off between two blocks
 */
public record AvroView(List<LogicalField> columns, RowSelection rows, OptionalLong records) {

    /** Opens the file as this view shows it. The caller closes it. */
    public OpenFile open(ReadRequest request) {
        return AvroFile.open(request, this);
    }
}
