package dev.highwater.format.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.SizeStatistics;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TProtocolUtil;

/**
 * One pass through a footer. Parsed whole, the descriptions of its row groups would take ten times their size in memory,
 * so each is checked and dropped, and only its place is kept.
 */
final class ParquetMetadata {

    /** Thrift's numbers for the types of fields, which its copy in parquet-java leaves out. */
    private static final byte STOP = 0;

    private static final byte I32 = 8;
    private static final byte I64 = 10;
    private static final byte STRING = 11;
    private static final byte LIST = 15;

    private final InputStream input;
    private final long end;
    private final ParquetThrift thrift;
    private final FileMetaData bare = new FileMetaData();
    private final List<ParquetFooter.Group> groups = new ArrayList<>();
    private final IntSummaryStatistics chunksOfGroups = new IntSummaryStatistics();
    private final BitSet leavesWithValues = new BitSet();
    private long rows;

    ParquetMetadata(ParquetBytes file, long start, int length, ParquetPageBudget budget)
            throws IOException, TException {
        end = start + length;
        input = ParquetChunkStream.open(file, start, length, ParquetBytes.MAX_READ_BYTES, budget);
        thrift = new ParquetThrift(input, budget);
        thrift.readStructBegin();
        for (TField field = thrift.readFieldBegin(); field.type != STOP; field = thrift.readFieldBegin()) {
            read(field);
        }
        ParquetDamage.check(
                bare.isSetVersion() && bare.isSetSchema() && bare.isSetNum_rows() && bare.isSetRow_groups(),
                "its footer is incomplete");
        // The total is not asked to be equal, because some writers leave it at zero.
        if (rows < bare.getNum_rows()) {
            throw file.corrupt("its row groups do not add up to its %d rows".formatted(bare.getNum_rows()), null);
        }
    }

    /** The version, the schema, and the writer's name and notes. */
    FileMetaData bare() {
        return bare;
    }

    /** Those that have rows. */
    List<ParquetFooter.Group> groups(int leaves) {
        ParquetDamage.check(
                chunksOfGroups.getMin() >= leaves && chunksOfGroups.getMax() <= leaves,
                "a row group does not have the columns of the schema");
        return groups;
    }

    /** All but those whose statistics show that their top-level column is null in every row. */
    BitSet leavesWithValues() {
        return leavesWithValues;
    }

    private void read(TField field) throws IOException, TException {
        FileMetaData._Fields name = FileMetaData._Fields.findByThriftId(field.id);
        if (name == FileMetaData._Fields.VERSION && field.type == I32) {
            bare.setVersion(thrift.readI32());
        } else if (name == FileMetaData._Fields.SCHEMA && field.type == LIST) {
            bare.setSchema(thrift.readStructs(SchemaElement::new));
        } else if (name == FileMetaData._Fields.NUM_ROWS && field.type == I64) {
            bare.setNum_rows(thrift.readI64());
        } else if (name == FileMetaData._Fields.ROW_GROUPS && field.type == LIST) {
            readGroups();
        } else if (name == FileMetaData._Fields.KEY_VALUE_METADATA && field.type == LIST) {
            bare.setKey_value_metadata(thrift.readStructs(KeyValue::new));
        } else if (name == FileMetaData._Fields.CREATED_BY && field.type == STRING) {
            bare.setCreated_by(thrift.readString());
        } else {
            TProtocolUtil.skip(thrift, field.type);
        }
    }

    private void readGroups() throws IOException, TException {
        ParquetDamage.check(!bare.isSetRow_groups(), "its footer lists the row groups twice");
        bare.setRow_groups(List.of());
        int count = thrift.readListBegin().size;
        for (int i = 0; i < count; i++) {
            int left = input.available();
            RowGroup group = thrift.readBriefly(new RowGroup());
            ParquetDamage.check(holdsItsRows(group), "a row group does not hold the rows that it states");
            rows = Math.addExact(rows, group.getNum_rows());
            chunksOfGroups.accept(group.getColumnsSize());
            if (group.getNum_rows() > 0) {
                groups.add(new ParquetFooter.Group(end - left, left - input.available(), group.getNum_rows()));
                IntStream.range(0, group.getColumnsSize())
                        .filter(leaf ->
                                !showsOnlyNulls(group.getColumns().get(leaf).getMeta_data()))
                        .forEach(leavesWithValues::set);
            }
        }
        thrift.readListEnd();
    }

    /** Below the top, a leaf also counts a null for an empty list, and only its levels tell the two apart. */
    private static boolean showsOnlyNulls(@Nullable ColumnMetaData chunk) {
        if (chunk == null) {
            return false;
        }
        if (chunk.getPath_in_schemaSize() == 1) {
            return chunk.isSetStatistics() && chunk.getStatistics().getNull_count() == chunk.getNum_values();
        }
        SizeStatistics sizes = chunk.getSize_statistics();
        return sizes != null
                && sizes.getDefinition_level_histogramSize() > 0
                && sizes.getDefinition_level_histogram().get(0) == chunk.getNum_values();
    }

    private static boolean holdsItsRows(RowGroup group) {
        return group.getNum_rows() >= 0
                && group.getColumns().stream()
                        .filter(ColumnChunk::isSetMeta_data)
                        .mapToLong(chunk -> chunk.getMeta_data().getNum_values())
                        .allMatch(values -> group.getNum_rows() == 0 ? values == 0 : values >= group.getNum_rows());
    }
}
