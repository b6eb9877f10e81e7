package dev.highwater.console.setup;

import dev.highwater.definition.WebhookEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.util.MultiValueMap;

/**
 * The webhooks of a source's form.
 *
 * @param shown every row that has been shown, by its index; the last is blank
 */
record WebhookRows(List<WebhookRow> shown) {

    private static final Pattern OF_WEBHOOK = Pattern.compile("webhooks\\[(\\d+)]\\.(.*)");

    static WebhookRows of(DefinitionJson source, int count) {
        return new WebhookRows(IntStream.range(0, count)
                .mapToObj(i -> WebhookRow.of(source, i))
                .toList());
    }

    WebhookRows with(MultiValueMap<String, String> posted, DefinitionJson source) {
        List<WebhookRow> rows = new ArrayList<>(shown);
        rows.replaceAll(row -> row.with(posted));
        while (!rows.get(rows.size() - 1).isBlank()) {
            rows.add(WebhookRow.of(source, rows.size()).with(posted));
        }
        return new WebhookRows(List.copyOf(rows));
    }

    /** With no more than one blank row at their end. */
    public List<WebhookRow> rows() {
        int count = shown.size();
        while (count > 1 && shown.get(count - 2).isBlank()) {
            count--;
        }
        return shown.subList(0, count);
    }

    public List<String> events() {
        return Stream.of(WebhookEvent.values()).map(WebhookEvent::wireName).toList();
    }

    List<WebhookRow> filled() {
        return shown.stream().filter(row -> !row.isBlank()).toList();
    }

    /** Empty for an input that is no webhook's. */
    Optional<String> value(String input) {
        return Optional.of(OF_WEBHOOK.matcher(input))
                .filter(Matcher::matches)
                .map(row -> shown.get(Integer.parseInt(row.group(1))).form().text(row.group(2)));
    }

    /** The definition does not count the blank rows. */
    String inputOf(String field) {
        Matcher webhook = OF_WEBHOOK.matcher(field);
        return webhook.matches()
                ? filled().get(Integer.parseInt(webhook.group(1))).input(webhook.group(2))
                : field;
    }

    void writeTo(DefinitionJson source) {
        if (!source.get("webhooks").isEmpty()) {
            source.remove("webhooks");
        }
        filled().forEach(row ->
                source.json().withArray("webhooks").add(row.form().edited().json()));
    }
}
