package dev.highwater.console.setup;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.highwater.console.ChoiceLabels;
import dev.highwater.definition.AuthDefinition.AuthType;
import dev.highwater.definition.IcebergCatalogDefinition;
import dev.highwater.definition.StorageDefinition.StorageType;
import dev.highwater.definition.WebhookEvent;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;

/** The form of a source. The values of other kinds of storage are kept but not written, so trying one loses nothing. */
record SourceForm(Form<SourceValues> form, Rows<WebhookRow> webhooks, Secrets secrets) implements DefinitionForm {

    record Stored(StoredForm inputs, Secrets secrets) {}

    private static final String HIDDEN = "<secret>";
    private static final String FOLDER = "storage.folder";

    private static final String PATH = "storage.path";

    static SourceForm startingIn(String folder) {
        DefinitionJson definition = DefinitionJson.empty();
        definition.set("name", "");
        definition.set("storage.type", StorageType.FOLDER.wireName());
        definition.set(PATH, folder);
        return of(definition, Secrets.NONE);
    }

    static SourceForm of(DefinitionJson definition, Secrets secrets) {
        DefinitionJson base = definition.copy();
        if (base.text("storage.type").equals(StorageType.FOLDER.wireName())) {
            base.move(PATH, FOLDER);
        }
        return new SourceForm(Form.of(base, SourceValues::new), WebhookRow.allOf(base, 0), secrets);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static SourceForm restore(Stored stored) {
        DefinitionJson base = stored.inputs().base();
        return new SourceForm(
                        Form.of(base, SourceValues::new),
                        WebhookRow.allOf(base, stored.inputs().rows()),
                        stored.secrets())
                .with(stored.inputs().asPosted(), false);
    }

    @JsonValue
    Stored stored() {
        SortedMap<String, String> typed = new TreeMap<>();
        form.addTyped("", typed);
        webhooks.addTyped(typed);
        return new Stored(new StoredForm(form.base(), webhooks.shown().size(), typed), secrets);
    }

    /** @param submitted whether a button was pressed; until then a secret may be half typed, and is not taken */
    SourceForm with(MultiValueMap<String, String> posted, boolean submitted) {
        // An address that was pasted with a SAS stays refused, and is not shown again.
        Form<SourceValues> next = form.with(posted).changing(values -> {
            SourceValues.Catalog catalog = values.icebergCatalog;
            values.storage.endpoint = Secrets.withoutUserOrQuery(values.storage.endpoint);
            catalog.uri = Secrets.withoutUserOrQuery(catalog.uri);
            catalog.auth.tokenEndpoint = Secrets.withoutUserOrQuery(catalog.auth.tokenEndpoint);
        });
        Rows<WebhookRow> rows = webhooks.with(posted);
        return new SourceForm(next, rows, submitted ? secrets.with(posted, rows.filled()) : secrets);
    }

    @Override
    public String value(String name) {
        return webhooks.value(name).orElseGet(() -> form.text(name));
    }

    public String name() {
        return form.values().name.strip();
    }

    public boolean isFolder() {
        return storage().type == StorageType.FOLDER;
    }

    public boolean isS3() {
        return storage().type == StorageType.S3;
    }

    /** The chosen way to sign in, or the usual one if that was for another kind of storage. */
    public AuthType authType() {
        List<AuthType> possible = authTypes();
        AuthType chosen = storage().auth.type;
        return chosen != null && possible.contains(chosen) ? chosen : possible.get(0);
    }

    public Map<String, String> authChoices() {
        Map<String, String> choices = ChoiceLabels.of("storage.auth.type");
        choices.keySet().retainAll(authTypes().stream().map(AuthType::wireName).toList());
        return choices;
    }

    /** Whether the stored source signs in this way, so that its secret may serve. */
    public boolean storesSecret() {
        return form.opened().storage.auth.type == authType();
    }

    public @Nullable String secretField() {
        return Secrets.fieldOf(authType());
    }

    public boolean hasSecret() {
        return secrets.of(authType()) != null;
    }

    public CatalogForm catalog() {
        return new CatalogForm(form.opened().icebergCatalog, form.values().icebergCatalog, secrets);
    }

    public List<String> webhookEvents() {
        return Stream.of(WebhookEvent.values()).map(WebhookEvent::wireName).toList();
    }

    public boolean hasSecretFor(WebhookRow webhook) {
        return secrets.of(webhook) != null;
    }

    /** Whether the storage takes this field, named without {@code storage}. */
    public boolean takes(String field) {
        return isFolder()
                ? field.equals("folder")
                : switch (field) {
                    case "account", "container" -> !isS3();
                    case "bucket", "region" -> isS3();
                    case "auth.id" -> authType() == AuthType.ACCESS_KEY;
                    case "auth.tenantId" -> authType() == AuthType.SERVICE_PRINCIPAL;
                    case "auth.clientId" ->
                        authType() == AuthType.SERVICE_PRINCIPAL || (authType() == AuthType.AMBIENT && !isS3());
                    default -> !field.equals("folder");
                };
    }

    /** Without the secrets. */
    DefinitionJson definition() {
        DefinitionJson target = form.edited();
        target.set("storage.type", storage().type.wireName());
        FormField.allOf(storage(), "").stream()
                .map(FormField::name)
                .filter(field -> !field.equals("type") && !takes(field))
                .forEach(field -> target.remove("storage." + field));
        if (isFolder()) {
            target.move(FOLDER, PATH);

        } else {
            target.set("storage.auth.type", authType().wireName());
        }
        catalog().tidy(target);
        webhooks.writeTo(target);
        return target;
    }

    /** Where the files lie and which catalog names them, whoever reads them. */
    DefinitionJson location() {
        DefinitionJson location =
                new DefinitionJson(definition().json().retain("storage", IcebergCatalogDefinition.FIELD));
        location.remove("storage.auth");
        location.remove(IcebergCatalogDefinition.FIELD + ".auth");
        return location;
    }

    DefinitionJson toSend() {
        return withSecrets(secrets.of(authType()), catalog().secret(), secrets::of);
    }

    DefinitionJson toShow() {
        return withSecrets(
                hasSecret() || !storesSecret() ? HIDDEN : null,
                catalog().hasSecret() || !catalog().storesSecret() ? HIDDEN : null,
                row -> secrets.of(row) != null || !row.storesSecret() ? HIDDEN : null);
    }

    /** The input at which a field's fault belongs. */
    String inputOf(String field) {
        if (field.equals(IcebergCatalogDefinition.FIELD)) {
            return IcebergCatalogDefinition.URI_FIELD;
        }
        return isFolder() && field.equals(PATH) ? FOLDER : webhooks.inputOf(field);
    }

    private DefinitionJson withSecrets(
            @Nullable String ofStorage, @Nullable String ofCatalog, Function<WebhookRow, @Nullable String> ofWebhook) {
        DefinitionJson definition = definition();
        String field = secretField();
        if (!isFolder() && field != null && ofStorage != null) {
            definition.set(field, ofStorage);
        }
        String catalogField = catalog().secretField();
        if (catalogField != null && ofCatalog != null) {
            definition.set(catalogField, ofCatalog);
        }
        List<WebhookRow> rows = webhooks.filled();
        for (int i = 0; i < rows.size(); i++) {
            String secret = ofWebhook.apply(rows.get(i));
            if (secret != null) {
                definition.element("webhooks", i).set("secret", secret);
            }
        }
        return definition;
    }

    private List<AuthType> authTypes() {
        return isS3()
                ? List.of(AuthType.ACCESS_KEY, AuthType.AMBIENT)
                : List.of(AuthType.ACCOUNT_KEY, AuthType.SAS, AuthType.SERVICE_PRINCIPAL, AuthType.AMBIENT);
    }

    private SourceValues.Storage storage() {
        return form.values().storage;
    }
}
