package dev.highwater.format.avro;

import dev.highwater.format.Format;
import dev.highwater.format.NestedFields;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.SchemaOutline;
import dev.highwater.format.UndefinedFile;
import dev.highwater.model.Column;
import dev.highwater.model.CsvDialect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Avro, whose header tells what a file holds. */
public final class AvroFormat implements Format {

    @Override
    public OpenFile open(ReadRequest request) {
        return AvroFile.open(request, null);
    }

    @Override
    public SchemaOutline outline(UndefinedFile source) {
        try (AvroContainer container = AvroContainer.open(source.request(CsvDialect.DEFAULT, List.of()))) {
            List<Column> columns = new ArrayList<>();
            Set<String> onlyNulls = new HashSet<>();
            AvroField record = AvroField.root(container.parseSchema());
            NestedFields.within(record, source.pointer(), source.file(), source.limits())
                    .forEach((name, field) -> {
                        columns.add(Column.of(name, field.naturalType()).withStoreAs(field.storeAs()));
                        if (field.isAlwaysNull()) {
                            onlyNulls.add(name);
                        }
                    });
            return new SchemaOutline(source, columns, onlyNulls, List.of());
        }
    }
}
