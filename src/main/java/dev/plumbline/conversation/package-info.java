/** The turns of a conversation, which a follow-up is read with. */
@NullMarked
package dev.plumbline.conversation;

import org.jspecify.annotations.NullMarked;
