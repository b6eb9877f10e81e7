package dev.highwater.console.setup;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.highwater.definition.ChangeFeedDefinition;
import dev.highwater.definition.Fields;
import dev.highwater.input.Listing;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Grain;
import dev.highwater.model.Input;
import dev.highwater.model.InputType;
import dev.highwater.model.Policies;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the form of a table holds, but for its columns. Where a field names a column, it does so by {@link ColumnRow#id}. */
final class TableValues implements FormValues {

    String name = "";
    Files input = new Files();
    Target target = new Target();
    Csv csv = new Csv();
    Verbatim lastUpdated = Verbatim.EMPTY;
    String timeZone = Fields.DEFAULT_ZONE;
    Policies.OnBadRow onBadRow = Policies.DEFAULT.onBadRow();
    Numeral maxBadPercent = Numeral.of(Policies.DEFAULT.maxBadPercent());
    Policies.OnNewColumn onNewColumn = Policies.DEFAULT.onNewColumn();
    Policies.OnDuplicateKey onDuplicateKey = Policies.DEFAULT.onDuplicateKey();
    String staleAfter = "";
    Numeral maxDeletePercent = Numeral.EMPTY;
    PartitionBy partitionBy = new PartitionBy();
    Verbatim loadedAt = Verbatim.EMPTY;
    ChangeFeed changeFeed = new ChangeFeed();
    History history = new History();

    /** These two are a {@link RowOrder} each. */
    @JsonIgnore
    String keyOrder = "";

    @JsonIgnore
    String columnOrder = "";

    /** Whether a new table takes over one that was left behind. */
    @JsonIgnore
    boolean takeOver;

    /** Whether some files are CSV without a header. */
    boolean readsByPosition() {
        return Stream.of(FileRole.values()).anyMatch(this::readsByPosition);
    }

    /** Whether some files name their columns. */
    boolean readsByName() {
        return !Stream.of(FileRole.values()).allMatch(this::readsByPosition);
    }

    boolean readsByPosition(FileRole role) {
        return input.formatOf(role) == FileFormat.CSV && !requireNonNullElse(input.headerOf(role), csv.header);
    }

    /** Those of every kind of input. A page shows the ones of the chosen kind, and only those are written. */
    static final class Files implements FormValues {
        @Nullable
        InputType type;

        Verbatim root = Verbatim.EMPTY;
        Verbatim pattern = Verbatim.EMPTY;

        @Nullable
        FileFormat format;

        @Nullable
        FileFormat fullFormat;

        @Nullable
        FileFormat upsertsFormat;

        @Nullable
        FileFormat deletesFormat;

        @Nullable
        Boolean fullHeader;

        @Nullable
        Boolean upsertsHeader;

        @Nullable
        Boolean deletesHeader;

        Listing extensions = Listing.EMPTY;
        Verbatim fullFolder = new Verbatim(Input.Hourly.FULL_FOLDER);
        Verbatim incrementalFolder = new Verbatim(Input.Hourly.INCREMENTAL_FOLDER);
        Input.OnRemoved onRemoved = Input.OnRemoved.DEFAULT;
        boolean lookback;
        Grain period = Grain.HOUR;
        Verbatim initial = Verbatim.EMPTY;
        Operation operation = new Operation();
        Verbatim row = Verbatim.EMPTY;
        Verbatim deletedRow = Verbatim.EMPTY;
        Verbatim unchanged = Verbatim.EMPTY;
        Verbatim readyMarker = Verbatim.EMPTY;
        String settle = "";
        Verbatim entity = Verbatim.EMPTY;
        Verbatim namespace = Verbatim.EMPTY;
        Verbatim table = Verbatim.EMPTY;

        /** Whether an Iceberg table is found by its name, and not by its folder. */
        @JsonIgnore
        boolean byName;

        /** Null where the lake's own metadata says how the files are written. */
        @Nullable
        FileFormat formatOf(FileRole role) {
            if (type != InputType.HOURLY) {
                return type == InputType.DELTA || type == InputType.ICEBERG || type == InputType.SYNAPSE_LINK
                        ? null
                        : format;
            }
            FileFormat own = switch (role) {
                case FULL -> fullFormat;
                case UPSERTS -> upsertsFormat;
                case DELETES -> deletesFormat;
            };
            return own == null ? format : own;
        }

        private @Nullable Boolean headerOf(FileRole role) {
            if (type != InputType.HOURLY) {
                return null;
            }
            return switch (role) {
                case FULL -> fullHeader;
                case UPSERTS -> upsertsHeader;
                case DELETES -> deletesHeader;
            };
        }
    }

    static final class Target implements FormValues {
        String schema = "";
        String table = "";
    }

    static final class Operation implements FormValues {
        Verbatim field = Verbatim.EMPTY;
        Codes upsert = Codes.EMPTY;
        Codes delete = Codes.EMPTY;
        Codes truncate = Codes.EMPTY;
        Codes ignore = Codes.EMPTY;
    }

    static final class Csv implements FormValues {
        Verbatim delimiter = Verbatim.EMPTY;
        boolean header = CsvDialect.DEFAULT.header();
        Verbatim quote = Verbatim.EMPTY;
        Verbatim escape = Verbatim.EMPTY;
        boolean backslashEscapes;
        String encoding = "";
        Listing nullValues = Listing.EMPTY;
        String decimalSeparator = "";
        Numeral skipRows = Numeral.EMPTY;
    }

    static final class PartitionBy implements FormValues {
        Verbatim column = Verbatim.EMPTY;
        Grain grain = Grain.DAY;
    }

    static final class ChangeFeed implements FormValues {
        boolean enabled;
        String retention = ChangeFeedDefinition.DEFAULT_RETENTION;
    }

    static final class History implements FormValues {
        boolean enabled;
        TimeField timeField = new TimeField();
    }

    static final class TimeField implements FormValues {
        Verbatim field = Verbatim.EMPTY;
        Verbatim datePattern = Verbatim.EMPTY;
    }
}
