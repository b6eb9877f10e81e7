package dev.highwater.catalog;

import dev.highwater.definition.StoredJson;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Key;
import dev.highwater.model.KeyShape;
import dev.highwater.model.TableSpec;
import java.util.List;
import org.springframework.stereotype.Component;

/** Encrypts the keys of an erasure for its time in the queue. */
@Component
public final class SealedKeys {

    private record Content(KeyShape shape, List<Key> keys) {}

    private final SecretBox secrets;

    SealedKeys(SecretBox secrets) {
        this.secrets = secrets;
    }

    String seal(LakeTable table, List<Key> keys) {
        return secrets.seal(
                StoredJson.write(new Content(KeyShape.of(table.target().spec()), keys)), owner(table));
    }

    /** Fails if they are no longer keys of the table. */
    public List<Key> open(LakeTable table, String sealed) {
        Content content = secrets.open(sealed, owner(table))
                .map(json -> StoredJson.read(json, Content.class))
                .orElseThrow(
                        () -> new HighwaterException(
                                ErrorCode.WRONG_SECRET_KEY,
                                "The keys to erase were encrypted with another HIGHWATER_SECRET_KEY than this service has. Nothing was erased; send them again"));
        TableSpec spec = table.target().spec();
        if (!content.shape().equals(KeyShape.of(spec))) {
            throw new HighwaterException(
                    ErrorCode.INVALID_REQUEST,
                    "The table's key was edited while the erasure waited. Nothing was erased; send it again for the new key");
        }
        return content.keys();
    }

    /** No source has such a name. */
    private static String owner(LakeTable table) {
        return "erasure of table " + table.id();
    }
}
