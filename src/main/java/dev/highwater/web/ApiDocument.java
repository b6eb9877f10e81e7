package dev.highwater.web;

import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.math.BigDecimal;
import java.util.List;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What the OpenAPI document says of all routes: the token, paging and problems. */
@Configuration(proxyBeanMethods = false)
class ApiDocument {

    private static final String TOKEN = "token";

    static {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(PageRequest.class);
    }

    @Bean
    OpenAPI api() {
        SecurityScheme bearer = new SecurityScheme()
                .type(SecurityScheme.Type.HTTP)
                .scheme("bearer")
                .description(
                        "A token from /tokens, a JWT of the configured issuer, or the admin token: HIGHWATER_ADMIN_TOKEN, or else the content of admin-token in the home folder.");
        return new OpenAPI()
                .info(new Info()
                        .title("Highwater")
                        .version("v1")
                        .description("Keeps PostgreSQL tables in step with a data lake."))
                .components(new Components().addSecuritySchemes(TOKEN, bearer))
                .addSecurityItem(new SecurityRequirement().addList(TOKEN));
    }

    @Bean
    OperationCustomizer pagingParameters() {
        return (operation, handler) -> {
            if (List.of(handler.getMethod().getParameterTypes()).contains(PageRequest.class)) {
                operation.addParametersItem(new QueryParameter()
                        .name("limit")
                        .description("The most items to answer with.")
                        .schema(new IntegerSchema()
                                ._default(PageRequest.DEFAULT_LIMIT)
                                .minimum(BigDecimal.ONE)
                                .maximum(BigDecimal.valueOf(PageRequest.MAX_LIMIT))));
                operation.addParametersItem(new QueryParameter()
                        .name("cursor")
                        .description("The `next` of the page before; left out for the first page.")
                        .schema(new StringSchema()));
            }
            return operation;
        };
    }

    @Bean
    OpenApiCustomizer problemResponses() {
        return api -> {
            ModelConverters.getInstance(true).readAll(Problem.class).forEach(api.getComponents()::addSchemas);
            api.getPaths().values().stream()
                    .flatMap(path -> path.readOperations().stream())
                    .forEach(operation -> operation
                            .getResponses()
                            .addApiResponse(
                                    "4XX", problem("Refused: `code` says why, and `errors` lists the invalid fields."))
                            .addApiResponse("5XX", problem("Failed: `retryable` says whether to try again.")));
        };
    }

    private static ApiResponse problem(String description) {
        MediaType problem = new MediaType().schema(new JsonSchema().$ref(Problem.class.getSimpleName()));
        return new ApiResponse()
                .description(description)
                .content(new Content().addMediaType("application/problem+json", problem));
    }
}
