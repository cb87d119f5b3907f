package dev.plumbline.documents.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.base.Proxies;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Samples;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.env.MockEnvironment;

class PageFetcherTest {
    /** Every name resolves to this test's own server, so nothing else can be reached even if the guard fails. */
    @Test
    void aPrivateAddressIsRefusedAfterARedirectToo() {
        List<String> served = new CopyOnWriteArrayList<>();
        try (LoopbackServer site = new LoopbackServer(exchange -> {
            served.add(exchange.getRequestURI().getPath());
            exchange.getResponseHeaders()
                    .add(
                            "Location",
                            "http://inner.test:" + exchange.getLocalAddress().getPort() + "/secret");
            exchange.sendResponseHeaders(302, -1);
        })) {
            PageFetcher fetcher = new PageFetcher(
                    Samples.corpusSettings("allowed-hosts=outer.test"),
                    new Proxies(new MockEnvironment()),
                    new SystemDefaultDnsResolver() {
                        @Override
                        public InetAddress[] resolve(String host) {
                            return new InetAddress[] {InetAddress.getLoopbackAddress()};
                        }
                    });
            assertThatThrownBy(() -> fetcher.fetch(site.url() + "/direct")).hasMessageContaining("private or loopback");
            assertThatThrownBy(() -> fetcher.fetch(site.url().replace("127.0.0.1", "outer.test") + "/moved"))
                    .hasMessageContaining("inner.test has a private");
            assertThat(served).containsExactly("/moved");
        }
    }

    /** Only classifies; nothing is contacted. */
    @ParameterizedTest
    @CsvSource({
        "10.0.0.1, true",
        "172.16.0.1, true",
        "169.254.0.1, true",
        "100.64.0.1, true",
        "0.0.0.0, true",
        "::1, true",
        "fd00::1, true",
        "::ffff:10.0.0.1, true",
        "64:ff9b::a00:1, true",
        "203.0.113.9, false",
        "2001:db8::1, false"
    })
    void knowsWhichAddressesArePrivate(String literal, boolean isPrivate) throws UnknownHostException {
        assertThat(PageFetcher.isPrivate(InetAddress.getByName(literal))).isEqualTo(isPrivate);
    }
}
