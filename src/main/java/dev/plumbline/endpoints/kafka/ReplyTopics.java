package dev.plumbline.endpoints.kafka;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plumbline.base.Problem;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Decides whether an answer may go to the topic that its question names. */
@Component
class ReplyTopics {
    static final String HEADER = "replyTopic";

    private final Cache<String, Boolean> usable = Caffeine.newBuilder()
            .maximumSize(1000)
            .expireAfterWrite(Duration.ofSeconds(30))
            .build();
    private final KafkaSettings settings;
    private final Cluster cluster;

    ReplyTopics(KafkaSettings settings, Cluster cluster) {
        this.settings = settings;
        this.cluster = cluster;
    }

    /** Null for the answers topic. Throws why the topic cannot be used. */
    @Nullable
    String require(@Nullable String topic) {
        if (topic == null || settings.replyPrefix().isEmpty()) {
            return null;
        }
        if (!topic.startsWith(settings.replyPrefix())
                || !topic.matches("[\\w.-]{1,249}")
                || Cluster.TOPICS.stream().map(settings::topic).anyMatch(topic::equals)) {
            throw Problem.invalid("The header " + HEADER + " must name a topic that starts with \""
                    + settings.replyPrefix() + "\", and is not one of Plumbline's own.");
        }
        if (usable.getIfPresent(topic) == null) {
            cluster.requireReplyTopic(topic);
            usable.put(topic, true);
        }
        return topic;
    }

    /** The fault of the record, if Kafka will never take its answer on that topic. */
    static Optional<Problem> refusal(Throwable failure) {
        return Problem.causes(failure).stream()
                .filter(cause -> cause instanceof UnknownTopicOrPartitionException
                        || cause instanceof TopicAuthorizationException
                        || cause instanceof InvalidTopicException
                        || cause instanceof RecordTooLargeException)
                .findFirst()
                .map(cause -> Problem.invalid(
                        "The reply topic must exist, and Plumbline be allowed to write the answer to it. Kafka says: "
                                + cause.getMessage()));
    }
}
