package dev.highwater.web;

import com.fasterxml.jackson.databind.JavaType;
import dev.highwater.model.WireName;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.AnnotationsUtils;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Tells OpenAPI how the types that it would misjudge look on the wire. Swagger's model is built on Jackson 2. */
@Component
class ApiSchemas implements ModelConverter {

    @Override
    public @Nullable Schema<?> resolve(
            AnnotatedType annotated, ModelConverterContext context, Iterator<ModelConverter> chain) {
        JavaType type = Json.mapper().constructType(annotated.getType());
        if (type.hasRawClass(Submitted.class)) {
            return context.resolve(new AnnotatedType(type.containedType(0)).resolveAsRef(annotated.isResolveAsRef()));
        }
        if (type.isTypeOrSubTypeOf(JsonNode.class)) {
            return ofNode(annotated);
        }
        Schema<?> schema = chain.hasNext() ? chain.next().resolve(annotated, context, chain) : null;
        if (schema != null && type.isEnumType() && type.isTypeOrSubTypeOf(WireName.class)) {
            Schema<Object> names = new JsonSchema();
            names.addType("string");
            names.setDescription(schema.getDescription());
            WireName.allOf(type.getRawClass()).forEach(names::addEnumItemObject);
            return names;
        }
        return schema;
    }

    /** Any value, unless the field says which types it takes. */
    private static Schema<?> ofNode(AnnotatedType annotated) {
        Schema<Object> schema = new JsonSchema();
        io.swagger.v3.oas.annotations.media.Schema declared =
                AnnotationsUtils.getSchemaAnnotation(annotated.getCtxAnnotations());
        if (declared == null) {
            return schema.description("Any JSON value.");
        }
        Stream.of(declared.types()).forEach(schema::addType);
        return schema.description(declared.description());
    }
}
