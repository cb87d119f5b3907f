package dev.plumbline.endpoints.kafka;

import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Sets up Camel's Kafka component, so that the routes need name only their topics. */
@Configuration(proxyBeanMethods = false)
class KafkaClients {

    @Bean("kafka")
    KafkaComponent kafka(Cluster cluster, KafkaSettings settings, PollFailures pollFailures) {
        KafkaComponent component = new KafkaComponent();
        component.setPollExceptionStrategy(pollFailures);
        KafkaConfiguration config = component.getConfiguration();
        config.setBrokers(cluster.address());
        config.setAdditionalProperties(cluster.clients().properties());

        config.setGroupId(settings.group());
        config.setConsumersCount(settings.consumers());
        config.setKeyDeserializer(ByteArrayDeserializer.class.getName());
        config.setValueDeserializer(ByteArrayDeserializer.class.getName());
        config.setAutoOffsetReset("earliest");
        // One question a poll, committed by the route; a failure goes back to the last commit.
        config.setMaxPollRecords(1);
        config.setMaxPollIntervalMs(Math.toIntExact(settings.maxPollInterval().toMillis()));
        config.setAutoCommitEnable(false);
        config.setAllowManualCommit(true);
        config.setBreakOnFirstError(true);
        config.setSessionTimeoutMs(10_000);
        config.setPollTimeoutMs(500L);

        config.setKeySerializer(ByteArraySerializer.class.getName());
        config.setValueSerializer(ByteArraySerializer.class.getName());
        config.setSynchronous(true);
        config.setLingerMs(0);
        config.setMaxRequestSize(Cluster.LARGEST_DEAD_LETTER);
        config.setMaxBlockMs(10_000);
        config.setRequestTimeoutMs(10_000);
        config.setDeliveryTimeoutMs(15_000);
        return component;
    }
}
