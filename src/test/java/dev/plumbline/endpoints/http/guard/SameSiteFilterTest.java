package dev.plumbline.endpoints.http.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.springframework.mock.web.MockFilterChain;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

class SameSiteFilterTest {
    @Test
    void aNameThatWasPointedAtThisMachineIsRefusedToBrowsersOnly() throws Exception {
        BiFunction<String, Boolean, Integer> status = (host, browser) -> {
            MockHttpServletRequest request = new MockHttpServletRequest("GET", "/api/v1/answers");
            request.addHeader("Host", host);
            request.addHeader("User-Agent", browser ? "Mozilla/5.0" : "curl");
            request.addHeader("Accept-Language", "en");
            MockHttpServletResponse response = new MockHttpServletResponse();
            org.junit.jupiter.api.Assertions.assertDoesNotThrow(() ->
                    new SameSiteFilter(List.of("docs.test"), true).doFilter(request, response, new MockFilterChain()));
            return response.getStatus();
        };

        assertThat(List.of(
                        status.apply("other.test", true),
                        status.apply("other.test", false),
                        status.apply("docs.test", true)))
                .containsExactly(403, 200, 200);
    }
}
