package dev.highwater.input.synapse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import dev.highwater.format.csv.CsvSchema;
import dev.highwater.input.cdm.Attribute;
import dev.highwater.input.cdm.ModelJson;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Input;
import dev.highwater.model.OrderField;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields that each folder's model.json gives one entity. All files of a listing share one instance, also within a task of
 * Spark, so that a model is fetched once, and only if a file beside it is read. Thread-safe.
 */
@JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
final class EntityFields {

    /** Holds a model for each entity. */
    static final String OWN_MODELS = "Microsoft.Athena.TrickleFeedService";

    @JsonProperty
    private final String entity;

    private final Map<Entry.File, CsvSchema> byModel = new ConcurrentHashMap<>();

    /** Thousands of folders have the same few lists. */
    private final Map<List<Attribute>, CsvSchema> distinct = new ConcurrentHashMap<>();

    @JsonCreator
    EntityFields(@JsonProperty("entity") String entity) {
        this.entity = entity;
    }

    /** Fails as a fault of the data file, which is what an admin can skip. */
    CsvSchema of(Storage storage, Entry.File model, Entry.File data) {
        try {
            return byModel.computeIfAbsent(model, first -> schemaOf(read(storage, model)));
        } catch (HighwaterException e) {
            ErrorCode code = e.failure().code();
            if (code == ErrorCode.BAD_FILE || code == ErrorCode.LIMIT_EXCEEDED) {
                throw code.inFile(
                        data.path(), "its fields are not known. " + e.failure().message(), e);
            }
            throw e;
        }
    }

    /** For a model that has been read already. */
    void learn(Entry.File model, List<Attribute> attributes) {
        byModel.put(model, schemaOf(attributes));
    }

    /** Synapse Link has been seen to leave entities out of a folder's model, and to have written their own all the same. */
    private List<Attribute> read(Storage storage, Entry.File model) {
        String own = Entry.pathOf(Entry.folderOf(model.path()), OWN_MODELS + "/" + entity + "-" + ModelJson.NAME);
        return new ModelJson(storage, model)
                .attributesOf(entity)
                .or(() -> storage.stat(own).flatMap(file -> new ModelJson(storage, file).attributesOf(entity)))
                .orElseThrow(() -> ErrorCode.BAD_FILE.inFile(
                        model.path(),
                        "it does not describe %s. Put a model.json in its place that does, such as that of the next folder"
                                .formatted(entity)));
    }

    private CsvSchema schemaOf(List<Attribute> attributes) {
        return distinct.computeIfAbsent(attributes, first -> {
            // Under its usual spelling the operation is found even if a column takes the same field.
            int operation = Attribute.indexOf(Input.SynapseLink.IS_DELETE, attributes);
            List<CsvSchema.Field> fields = IntStream.range(0, attributes.size())
                    .mapToObj(field -> new CsvSchema.Field(
                            field == operation
                                    ? Input.SynapseLink.IS_DELETE
                                    : attributes.get(field).name(),
                            attributes.get(field).type()))
                    .toList();
            return new CsvSchema(fields, fewestFields(attributes), "the model.json of its folder");
        });
    }

    /** How many of the attributes every record has: those up to the last that says what it does, when, and to which key. */
    static int fewestFields(List<Attribute> attributes) {
        return Stream.concat(
                        Stream.of(Input.SynapseLink.ID, Input.SynapseLink.IS_DELETE),
                        Input.SynapseLink.FIELDS.orderBy().stream().map(OrderField::field))
                .mapToInt(name -> Attribute.indexOf(name, attributes) + 1)
                .max()
                .orElseThrow();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EntityFields fields && entity.equals(fields.entity);
    }

    @Override
    public int hashCode() {
        return entity.hashCode();
    }
}
