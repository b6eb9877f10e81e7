package dev.highwater.console.setup;

import dev.highwater.input.Listing;
import org.springframework.util.MultiValueMap;

/** The form of one webhook. Emptying its address takes it away. */
record WebhookRow(int index, Form<Values> form) implements Rows.Row<WebhookRow> {

    static final class Values implements FormValues {
        String url = "";
        Listing events = Listing.EMPTY;
    }

    /** @param count the rows that have been shown, if the form has been open before */
    static Rows<WebhookRow> allOf(DefinitionJson source, int count) {
        return Rows.of(
                source, "webhooks", (element, index) -> new WebhookRow(index, Form.of(element, Values::new)), count);
    }

    @Override
    public WebhookRow with(MultiValueMap<String, String> posted) {
        return new WebhookRow(
                index, form.with(posted, input("")).changing(values -> values.url = Secrets.withoutUser(values.url)));
    }

    @Override
    public String input(String field) {
        return "webhooks[" + index + "]." + field;
    }

    public String url() {
        return form.values().url.strip();
    }

    @Override
    public boolean isBlank() {
        return url().isEmpty();
    }

    /** Whether the stored source has this address, so that its secret may serve. */
    public boolean storesSecret() {
        return !isBlank() && url().equals(form.opened().url);
    }
}
