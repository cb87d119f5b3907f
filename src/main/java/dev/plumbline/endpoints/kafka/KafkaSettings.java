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
 * The broker and the [topics](topics.md).
 *
 * @param bootstrapServers A cluster to use in place of the embedded broker.
 * @param port The embedded broker's port, always on loopback. Its flag is {@code --kafka-port}.
 * @param topicPrefix The start of every topic's name.
 * @param partitions The partitions of each topic that Plumbline creates.
 * @param replicas The replicas of each. Default: the cluster's default.
 * @param group The consumer group.
 * @param consumers Questions from Kafka answered at once.
 * @param maxPollInterval How long one question may take before Kafka gives it to another consumer. Keep it above
 *     {@code answer.deadline}.
 * @param documents Takes documents from the [documents topic](sources.md#kafka).
 * @param observations Takes [other bots' answers](other-bots.md#from-kafka) from the observations topic.
 * @param groups The [groups](access.md#groups) whose documents a question from Kafka may read.
 * @param replyPrefix Allows [reply topics](topics.md#reply-topics) whose names start with it.
 * @param properties For every client, as in {@code kafka.properties.security.protocol=SSL}.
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
