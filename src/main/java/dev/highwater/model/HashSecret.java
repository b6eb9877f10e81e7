package dev.highwater.model;

/** The service's secret for keyed hashes. Unlike the key that encrypts credentials, it can never be replaced. */
public interface HashSecret {

    Hmac hmac();
}
