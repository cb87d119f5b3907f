package dev.plumbline.base;

import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.NoErrorHandlerBuilder;
import org.apache.camel.spring.boot.CamelContextConfiguration;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Calls a Camel route from Java. */
@Component("routeCaller")
public class Routes implements CamelContextConfiguration {
    private final Supplier<ProducerTemplate> template;

    public Routes(ObjectProvider<ProducerTemplate> template) {
        this.template = SingletonSupplier.of(template::getObject);
    }

    /**
     * Returns the route's final body, or throws the {@link Problem} behind its failure. A stop cuts routes off at any
     * step, so a failure during one is thrown as no {@link Problem}: callers would record it, as a claim that is unchecked.
     */
    public <T> T call(String route, Object body, Class<T> result) {
        Exchange done = run(route, body);
        if (done.getException() != null) {
            if (done.getContext().isStopping() || done.getContext().isStopped()) {
                throw new RejectedExecutionException("Plumbline is stopping", done.getException());
            }
            throw Problem.of(done.getException());
        }
        return result.cast(done.getMessage().getBody());
    }

    /** Returns the route's final message, or throws its failure as it is. */
    public org.apache.camel.Message send(String route, Object body) throws Exception {
        Exchange done = run(route, body);
        if (done.getException() != null) {
            throw done.getException();
        }
        return done.getMessage();
    }

    private Exchange run(String route, Object body) {
        return template.get().send(route, exchange -> exchange.getMessage().setBody(body));
    }

    /** A failure travels up to the endpoint that the work came in by, which reports it once. */
    @Override
    public void beforeApplicationStart(CamelContext camel) {
        camel.getCamelContextExtension().setErrorHandlerFactory(new NoErrorHandlerBuilder());
    }

    @Override
    public void afterApplicationStart(CamelContext camel) {
        // Nothing depends on the routes having started.
    }
}
