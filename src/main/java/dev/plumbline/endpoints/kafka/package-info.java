/** The Kafka endpoint, the topics, and the embedded broker. */
@NullMarked
package dev.plumbline.endpoints.kafka;

import org.jspecify.annotations.NullMarked;
