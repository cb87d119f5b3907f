package dev.plumbline.access;

/**
 * Who asked, as the records name them.
 *
 * @param name the key's or the person's; empty for the others
 * @param via "key", "oidc", "kafka", "slack", "route" or "anonymous"
 */
public record Caller(String name, String via) {}
