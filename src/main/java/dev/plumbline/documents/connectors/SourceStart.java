package dev.plumbline.documents.connectors;

import org.apache.camel.CamelContext;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Starts the syncing once the server is ready, so that a source that is slow or down holds nothing up. */
@Component
@Order(1)
@ConditionalOnWebApplication
class SourceStart implements ApplicationRunner {

    private final CamelContext camel;

    SourceStart(CamelContext camel) {
        this.camel = camel;
    }

    @Override
    public void run(ApplicationArguments arguments) throws Exception {
        camel.getRouteController().startRoute("sources-due");
    }
}
