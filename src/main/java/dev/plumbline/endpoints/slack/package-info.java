/** The Slack bot, over Socket Mode. */
@NullMarked
package dev.plumbline.endpoints.slack;

import org.jspecify.annotations.NullMarked;
