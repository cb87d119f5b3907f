package dev.plumbline.endpoints.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ServiceTest;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.kafka.DefaultKafkaClientFactory;
import org.apache.camel.component.kafka.KafkaComponent;
import org.apache.camel.component.kafka.KafkaConstants;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.mock.env.MockEnvironment;

@Tag("slow")
class PollFailuresTest extends ServiceTest {
    @Test
    void afterAPollErrorAndAFailedLoginNothingIsSkippedAndHealthShowsIt() throws Exception {
        KafkaSettings settings = Binder.get(new MockEnvironment().withProperty("k.group", "faulty"))
                .bindOrCreate("k", KafkaSettings.class);
        Cluster cluster = SERVER.getBean(Cluster.class);
        PollFailures failures = new PollFailures(cluster);
        ConsumerHealth health = new ConsumerHealth(failures, settings);
        Queue<RuntimeException> faults = new ConcurrentLinkedQueue<>();
        List<String> received = new CopyOnWriteArrayList<>();
        KafkaComponent kafka = new KafkaClients().kafka(cluster, settings, failures);
        kafka.setKafkaClientFactory(new DefaultKafkaClientFactory() {
            @Override
            public org.apache.kafka.clients.consumer.Consumer<Object, Object> getConsumer(Properties properties) {
                return new KafkaConsumer<>(properties) {
                    @Override
                    public ConsumerRecords<Object, Object> poll(Duration time) {
                        if (!faults.isEmpty()) {
                            throw faults.remove();
                        }
                        return super.poll(time);
                    }
                };
            }
        });
        LLM.says("writer", Samples.LAPTOP);

        try (CamelContext camel = new DefaultCamelContext()) {
            camel.addComponent("kafka", kafka);
            RouteBuilder.addRoutes(
                    camel,
                    routes -> routes.from("kafka:plumbline.questions?consumersCount=1")
                            .process(exchange -> received.add(String.valueOf(
                                    exchange.getMessage().getHeader(KafkaConstants.KEY, String.class)))));
            camel.start();
            TOPICS.ask("poll-1", "When are laptops replaced?".getBytes(UTF_8));
            await().atMost(Duration.ofMinutes(1)).until(() -> received.contains("poll-1"));
            assertThat(health.health().getStatus().getCode()).isEqualTo("UP");

            faults.addAll(List.of(new KafkaException("corrupt"), new SaslAuthenticationException("wrong password")));
            await().untilAsserted(() -> assertThat(health.health().toString()).contains("DOWN", "wrong password"));
            TOPICS.ask("poll-2", "When are laptops replaced?".getBytes(UTF_8));

            await().until(() -> received.contains("poll-2"));
            TOPICS.awaitOne("answers", "poll-2");
        }
    }
}
