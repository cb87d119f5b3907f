/** The Kafka door, the topics, and the embedded broker. */
@NullMarked
package dev.plumbline.doors.kafka;

import org.jspecify.annotations.NullMarked;
