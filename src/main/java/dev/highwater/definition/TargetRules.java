package dev.highwater.definition;

import dev.highwater.model.Column;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TargetName;
import dev.highwater.model.Violations;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which names a target can have. */
record TargetRules(TableSpec spec, Violations violations) {

    private static final Pattern RESERVED_SCHEMA =
            Pattern.compile("(?s)pg_.*|information_schema|highwater|highwater_data");

    void check(@Nullable TargetDefinition sent) {
        if (sent == null) {
            return;
        }
        if (sent.schema() != null) {
            checkName(sent.schema(), "target.schema");
            if (isReserved(sent.schema())) {
                violations.add("target.schema", "belongs to PostgreSQL or Highwater");
            }
        }
        if (sent.table() != null) {
            checkName(sent.table(), "target.table");
            if (spec.tracking().hasFeed() && !TargetName.fits(sent.table() + TargetName.FEED_SUFFIX)) {
                violations.add("target.table", TargetName.lacksRoomFor(TargetName.FEED_SUFFIX));
            }
            if (spec.tracking().history() && !TargetName.fits(sent.table() + TargetName.HISTORY_SUFFIX)) {
                violations.add("target.table", TargetName.lacksRoomFor(TargetName.HISTORY_SUFFIX));
            }
        }
    }

    static boolean isReserved(String schema) {
        return RESERVED_SCHEMA.matcher(schema).matches();
    }

    private void checkName(String name, String field) {
        if (name.isBlank()) {
            violations.add(field, "must not be blank");

        } else if (!TargetName.fits(name)) {
            violations.add(
                    field, "is over the %d bytes that PostgreSQL keeps of a name".formatted(TargetName.MAX_BYTES));
        } else if (name.startsWith(Column.OWN_PREFIX)) {
            violations.add(
                    field, "must not start with %s, which is reserved for Highwater".formatted(Column.OWN_PREFIX));
        }
    }
}
