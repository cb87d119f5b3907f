package dev.plumbline.endpoints.openai;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ChatMessagesTest {
    @Test
    @Timeout(value = 10, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aLongMessageIsToldFromARequestForATitleInOnePass() {
        String line = "Give a title for the conversation. ".repeat(100_000);

        assertThat(new ChatMessages(line, List.of()).choreReply()).isEmpty();
        assertThat(new ChatMessages(line + "\nUser: Laptops?", List.of()).choreReply())
                .contains("Laptops?");
    }
}
