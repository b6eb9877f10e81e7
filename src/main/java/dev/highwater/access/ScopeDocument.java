package dev.highwater.access;

import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;

/** Enters each route's scope into the OpenAPI document, also in words, since Swagger UI shows no scopes of a bearer. */
@Component
class ScopeDocument implements OperationCustomizer {

    @Override
    public Operation customize(Operation operation, HandlerMethod handler) {
        Needs needs = Gate.needsOf(handler);
        if (needs == null) {
            return operation;
        }
        String scope = needs.value().wireName();
        String before = operation.getDescription() == null ? "" : operation.getDescription() + "\n\n";
        return operation
                .description(before + "Needs the scope `" + scope + "`.")
                .addSecurityItem(new SecurityRequirement().addList("token", scope));
    }
}
