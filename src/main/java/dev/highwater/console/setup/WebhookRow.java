package dev.highwater.console.setup;

import org.springframework.util.MultiValueMap;

/** The form of one webhook. Emptying its address takes it away. */
record WebhookRow(int index, Form<Values> form) {

    static final class Values implements FormValues {
        String url = "";
        Listing events = Listing.EMPTY;
    }

    /** A webhook of the source, or past its last one, a blank row in which to add another. */
    static WebhookRow of(DefinitionJson source, int index) {
        return new WebhookRow(index, Form.of(source.element("webhooks", index), Values::new));
    }

    WebhookRow with(MultiValueMap<String, String> posted) {
        return new WebhookRow(
                index, form.with(posted, input("")).changing(values -> values.url = Secrets.withoutUser(values.url)));
    }

    public String input(String field) {
        return "webhooks[" + index + "]." + field;
    }

    public String url() {
        return form.values().url.strip();
    }

    public boolean isBlank() {
        return url().isEmpty();
    }

    /** Whether the stored source has this address, so that its secret may serve. */
    public boolean storesSecret() {
        return !isBlank() && url().equals(form.opened().url);
    }
}
