package dev.plumbline.http;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.http}.
 *
 * @param address what to listen on
 * @param port 0 takes any free one
 * @param threads requests worked on at once
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.http", ignoreUnknownFields = false)
public record HttpSettings(
        @DefaultValue("127.0.0.1") String address,
        @DefaultValue("8080") @Min(0) @Max(65535) int port,
        @DefaultValue("64") @Min(1) int threads) {}
