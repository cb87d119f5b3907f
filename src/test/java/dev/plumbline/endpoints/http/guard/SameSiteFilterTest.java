package dev.plumbline.endpoints.http.guard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.web.MockFilterChain;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

class SameSiteFilterTest {
    private static void assertStatus(MockHttpServletRequest request, int status) throws Exception {
        MockHttpServletResponse response = new MockHttpServletResponse();
        MockFilterChain chain = new MockFilterChain();

        new SameSiteFilter(List.of("docs.test"), true).doFilter(request, response, chain);

        assertThat(response.getStatus()).isEqualTo(status);
        assertThat(chain.getRequest() != null).as("passed on").isEqualTo(status == 200);
    }

    @ParameterizedTest
    @CsvSource({"other.test, Mozilla/5.0, 403", "other.test, curl, 200", "docs.test, Mozilla/5.0, 200"})
    void aNameThatWasPointedAtThisMachineIsRefusedToBrowsersOnly(String host, String agent, int status)
            throws Exception {
        MockHttpServletRequest request = new MockHttpServletRequest("GET", "/api/v1/answers");
        request.addHeader("Host", host);
        request.addHeader("User-Agent", agent);
        request.addHeader("Accept-Language", "en");

        assertStatus(request, status);
    }

    @ParameterizedTest
    @CsvSource({
        "Sec-Fetch-Site, same-origin, 200",
        "Sec-Fetch-Site, same-site, 403",
        "Origin, http://docs.test, 200",
        "Origin, http://other.test, 403"
    })
    void onlyTheServersOwnPagesMayPost(String header, String value, int status) throws Exception {
        MockHttpServletRequest request = new MockHttpServletRequest("POST", "/api/v1/ask");
        request.addHeader("Host", "docs.test");
        request.addHeader(header, value);

        assertStatus(request, status);
    }
}
