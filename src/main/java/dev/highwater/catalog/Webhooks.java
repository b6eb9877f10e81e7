package dev.highwater.catalog;

import static java.util.stream.Collectors.toMap;

import dev.highwater.definition.SigningKey;
import dev.highwater.definition.Webhook;
import dev.highwater.definition.WebhookEvent;
import dev.highwater.model.Violations;
import dev.highwater.storage.AllowedHosts;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps the sources' webhooks with their secrets. A webhook is known by its URL, and its secret opens for no other. */
@Component
public class Webhooks {

    private final JdbcClient jdbc;
    private final AllowedHosts hosts;
    private final SecretBox secrets;

    Webhooks(JdbcClient jdbc, AllowedHosts hosts, SecretBox secrets) {
        this.jdbc = jdbc;
        this.hosts = hosts;
        this.secrets = secrets;
    }

    /** Empty if the secret was sealed under another {@code HIGHWATER_SECRET_KEY}. */
    public Optional<SigningKey> keyOf(String source, URI url, String sealedSecret) {
        return secrets.open(sealedSecret, owner(source, url)).flatMap(SigningKey::of);
    }

    /** Checks those of a new definition, or of one that is to replace the present source's. */
    void check(List<Webhook> webhooks, @Nullable Source present, Violations violations) {
        Map<String, String> stored = present == null ? Map.of() : sealedByUrl(present);
        for (Webhook webhook : webhooks) {
            if (!hosts.names(webhook.url())) {
                violations.add(webhook.field() + ".url", "must have its host in HIGHWATER_ALLOWED_HOSTS");
            }
            if (webhook.secret() == null && !stored.containsKey(webhook.url().toString())) {
                violations.add(webhook.field() + ".secret", "is required for a new or changed url");
            }
        }
    }

    List<String> changedSecrets(Source source, List<Webhook> webhooks) {
        Map<String, String> stored = sealedByUrl(source);
        return webhooks.stream()
                .filter(webhook -> {
                    String before = stored.get(webhook.url().toString());
                    return !Objects.equals(
                            before, secrets.reseal(webhook.secret(), before, owner(source.name(), webhook.url())));
                })
                .map(webhook -> webhook.field() + ".secret")
                .toList();
    }

    /**
     * Makes these, which have been checked, the source's webhooks. Those that go take their deliveries with them.
     *
     * @return whether that has changed anything
     */
    boolean replace(Source source, List<Webhook> webhooks) {
        Map<String, String> stored = sealedByUrl(source);
        int changed = jdbc.sql("delete from highwater.webhook where source_id = ? and url <> all(?)")
                .param(source.id())
                .param(webhooks.stream().map(each -> each.url().toString()).toArray(String[]::new))
                .update();
        for (Webhook webhook : webhooks) {
            String url = webhook.url().toString();
            changed += jdbc.sql("""
                    insert into highwater.webhook as w (source_id, url, events, sealed_secret) values (?, ?, ?, ?)
                    on conflict (source_id, url) do update set events = excluded.events, sealed_secret = excluded.sealed_secret
                    where (w.events, w.sealed_secret) <> (excluded.events, excluded.sealed_secret)""")
                    .params(source.id(), url)
                    .param(webhook.events().stream()
                            .sorted()
                            .map(WebhookEvent::name)
                            .toArray(String[]::new))
                    .param(secrets.reseal(webhook.secret(), stored.get(url), owner(source.name(), webhook.url())))
                    .update();
        }
        return changed > 0;
    }

    private Map<String, String> sealedByUrl(Source source) {
        return jdbc
                .sql("select url, sealed_secret from highwater.webhook where source_id = ?")
                .param(source.id())
                .query((row, number) -> Map.entry(row.getString(1), row.getString(2)))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static String owner(String source, URI url) {
        return source + " " + url;
    }
}
