package dev.plumbline;

import dev.plumbline.testing.ScopeProperty;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ScopePropertyTest {
    @Test
    void noReplyShowsAnythingFromOutsideItsCallersScope() throws Exception {
        ScopeProperty.check("", Long.getLong("seed", 1));
    }
}
