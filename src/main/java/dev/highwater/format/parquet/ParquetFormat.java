package dev.highwater.format.parquet;

import dev.highwater.format.Format;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.SchemaOutline;
import dev.highwater.format.UndefinedFile;
import dev.highwater.model.Column;
import dev.highwater.model.StoreAs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Parquet, whose footer tells what a file holds. */
public final class ParquetFormat implements Format {

    @Override
    public OpenFile open(ReadRequest request) {
        return ParquetFile.open(request, null);
    }

    @Override
    public SchemaOutline outline(UndefinedFile source) {
        try (ParquetBytes bytes = new ParquetBytes(source.storage(), source.file())) {
            ParquetFooter footer = ParquetFooter.read(bytes, source.limits());
            List<Column> columns = new ArrayList<>();
            Set<String> onlyNulls = new HashSet<>();
            List<String> unreadable = new ArrayList<>();
            for (ParquetOffer.Named field :
                    ParquetOffer.Root.of(footer, source.limits()).within(source)) {
                if (!field.offer().isReadable()) {
                    unreadable.add(field.name());
                    continue;
                }
                StoreAs storeAs = field.offer() instanceof ParquetOffer.Stored stored
                        ? stored.layout().storeAs()
                        : null;
                columns.add(Column.of(field.name(), field.offer().type()).withStoreAs(storeAs));
                if (field.offer() instanceof ParquetOffer.Stored stored && footer.holdsOnlyNulls(stored)) {
                    onlyNulls.add(field.name());
                }
            }
            return new SchemaOutline(source, columns, onlyNulls, unreadable);
        }
    }
}
