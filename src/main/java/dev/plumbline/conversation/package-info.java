/** The turns of a conversation, and the subject of a follow-up. */
@NullMarked
package dev.plumbline.conversation;

import org.jspecify.annotations.NullMarked;
