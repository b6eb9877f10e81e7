package dev.highwater.storage;

import org.jspecify.annotations.Nullable;

/** The part of a source's credentials that is not secret. All but {@link Ambient} go with one secret. */
public sealed interface Identity {

    record AccountKey() implements Identity {}

    record Sas() implements Identity {}

    record ServicePrincipal(String tenantId, String clientId) implements Identity {}

    record AccessKey(String id) implements Identity {}

    /**
     * The identity of the machine or container that the service runs in.
     *
     * @param clientId picks one of several on Azure
     */
    record Ambient(@Nullable String clientId) implements Identity {}
}
