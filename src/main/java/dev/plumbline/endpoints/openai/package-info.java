/** The service as a chat model, for clients of the OpenAI API. */
@NullMarked
package dev.plumbline.endpoints.openai;

import org.jspecify.annotations.NullMarked;
