package dev.highwater.storage.iceberg;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.iceberg.Endpoint.Refused;
import dev.highwater.storage.object.StoreErrors.Answer;
import java.util.Set;

/** What a refusal means for the user. A server's message is never repeated, as it may quote a credential. */
final class Refusals {

    static final int UNAUTHORIZED = 401;
    static final int NOT_FOUND = 404;

    /** The specification's own status for a token that has run out. */
    static final int EXPIRED = 419;

    private static final int FORBIDDEN = 403;
    private static final String NEW_CREDENTIALS = "PUT the source with a new icebergCatalog.auth";

    /** Of RFC 6749, section 5.2. */
    private static final Set<String> OAUTH_ERRORS = Set.of(
            "invalid_request",
            "invalid_client",
            "invalid_grant",
            "unauthorized_client",
            "unsupported_grant_type",
            "invalid_scope");

    private Refusals() {}

    /** @param action what was asked for, as in "load shop.customers" */
    static HighwaterException ofCatalog(Endpoint catalog, Refused refused, String action) {
        Answer answer = Answer.of(refused.status(), refused.reason());
        return switch (refused.status()) {
            case UNAUTHORIZED ->
                catalog.lasting(
                        ErrorCode.CREDENTIALS_REJECTED,
                        "wants other credentials (%s)".formatted(answer),
                        NEW_CREDENTIALS);
            case EXPIRED ->
                catalog.lasting(
                        ErrorCode.CREDENTIALS_EXPIRED,
                        "says that the token has expired (%s)".formatted(answer),
                        NEW_CREDENTIALS);
            case FORBIDDEN ->
                catalog.lasting(
                        ErrorCode.ACCESS_DENIED,
                        "does not let these credentials %s (%s)".formatted(action, answer),
                        "Grant that in the catalog");
            default -> other(catalog, answer, action, "Check icebergCatalog.uri and icebergCatalog.warehouse");
        };
    }

    static HighwaterException ofTokenEndpoint(Endpoint endpoint, Refused refused) {
        boolean isOAuth = OAUTH_ERRORS.contains(refused.reason());
        Answer answer = new Answer(refused.status(), isOAuth ? refused.reason() : "");
        if (!answer.mayPass() && (isOAuth || refused.status() == UNAUTHORIZED || refused.status() == FORBIDDEN)) {
            return endpoint.lasting(
                    ErrorCode.CREDENTIALS_REJECTED,
                    "gives no token for these credentials (%s)".formatted(answer),
                    refused.reason().equals("invalid_scope") ? "Correct icebergCatalog.auth.scope" : NEW_CREDENTIALS);
        }
        return other(endpoint, answer, "give a token", "Check " + endpoint.field());
    }

    private static HighwaterException other(Endpoint endpoint, Answer answer, String action, String advice) {
        if (answer.mayPass()) {
            return endpoint.passing("is busy or failing (%s)".formatted(answer));
        }
        return endpoint.lasting(
                ErrorCode.CATALOG_REFUSED,
                "refused to %s (%s)".formatted(action, answer),
                answer.status() / 100 == 3
                        ? "Redirects are not followed: put the final address into " + endpoint.field()
                        : advice);
    }
}
