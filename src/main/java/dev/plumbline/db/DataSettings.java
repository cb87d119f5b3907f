package dev.plumbline.db;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where Plumbline keeps its files.
 *
 * @param dir The database, the index and the embedded broker's log. Its flag is {@code --data}. Default: {@code data}
 *     beside the launcher.
 */
@ConfigurationProperties(prefix = "plumbline.data", ignoreUnknownFields = false)
public record DataSettings(@DefaultValue("data") String dir) {}
