package dev.plumbline.http;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.http}.
 *
 * @param address what to listen on
 * @param port 0 takes any free one
 * @param threads requests worked on at once
 * @param hosts names other than localhost under which a browser may reach the server over plain HTTP
 * @param samples the questions that the chat page offers; by default it makes some from headings
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.http", ignoreUnknownFields = false)
public record HttpSettings(
        @DefaultValue("127.0.0.1") String address,
        @DefaultValue("8080") @Min(0) @Max(65535) int port,
        @DefaultValue("64") @Min(1) int threads,
        @DefaultValue List<String> hosts,
        @DefaultValue List<String> samples) {}
