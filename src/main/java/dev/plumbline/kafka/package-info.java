/** The Kafka door, the topics, and the embedded broker. */
@NullMarked
package dev.plumbline.kafka;

import org.jspecify.annotations.NullMarked;
