package dev.plumbline.endpoints.kafka;

import dev.plumbline.access.Groups;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * Settings under {@code plumbline.kafka}.
 *
 * @param bootstrapServers a cluster to use in place of the embedded broker
 * @param port the embedded broker's, on loopback; 0 takes any free one
 * @param replicas for the topics that Plumbline creates; by default the cluster's own number
 * @param consumers questions from Kafka that are answered at once
 * @param maxPollInterval how long one question may take before Kafka gives it to another consumer
 * @param documents whether documents are taken from the documents topic
 * @param observations whether other bots' answers are taken from the observations topic
 * @param groups whose documents a question from Kafka may read, beside the open ones
 * @param replyPrefix what a reply topic's name must start with; empty to send every answer to the answers topic
 * @param properties passed to every Kafka client
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.kafka", ignoreUnknownFields = false)
public record KafkaSettings(
        @Nullable String bootstrapServers,
        @DefaultValue("9092") @Min(0) @Max(65535) int port,

        @DefaultValue("plumbline") @jakarta.validation.constraints.Pattern(regexp = "[\\w.-]{1,200}")
        String topicPrefix,

        @DefaultValue("6") @Min(1) int partitions,
        @Nullable @Min(1) Short replicas,
        @DefaultValue("plumbline") @NotBlank String group,
        @DefaultValue("2") @Min(1) @Max(64) int consumers,
        @DefaultValue("5m") Duration maxPollInterval,
        @DefaultValue("true") boolean documents,
        @DefaultValue("true") boolean observations,
        @DefaultValue List<String> groups,

        @DefaultValue("") @jakarta.validation.constraints.Pattern(regexp = "[\\w.-]{0,200}")
        String replyPrefix,

        @DefaultValue Map<String, String> properties) {
    public KafkaSettings {
        groups = Groups.rejoin(groups);
    }

    /** The outside cluster; empty for the embedded broker. */
    public Optional<String> cluster() {
        return Optional.ofNullable(bootstrapServers).map(String::strip).filter(servers -> !servers.isEmpty());
    }

    /** Those that are consumed beside the questions, each by the route "kafka-NAME". */
    List<String> optionalTopics() {
        return Stream.of(documents ? "documents" : null, observations ? "observations" : null)
                .filter(Objects::nonNull)
                .toList();
    }

    public String topic(String name) {
        return topicPrefix + "." + name;
    }

    @Override
    public String toString() {
        return "KafkaSettings[" + bootstrapServers + "]";
    }
}
