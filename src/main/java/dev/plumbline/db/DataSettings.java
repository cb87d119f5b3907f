package dev.plumbline.db;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Settings under {@code plumbline.data}.
 *
 * @param dir where the database, the index and the embedded broker keep their files
 */
@ConfigurationProperties(prefix = "plumbline.data", ignoreUnknownFields = false)
public record DataSettings(@DefaultValue("data") String dir) {}
