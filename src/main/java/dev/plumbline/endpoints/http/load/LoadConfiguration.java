package dev.plumbline.endpoints.http.load;

import dev.plumbline.base.Cancellation;
import dev.plumbline.endpoints.http.Presence;
import jakarta.servlet.ServletException;
import java.io.IOException;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ValveBase;
import org.springframework.boot.task.ThreadPoolTaskExecutorCustomizer;
import org.springframework.boot.web.embedded.tomcat.TomcatContextCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Sets up Tomcat, and the threads on which Camel runs the HTTP routes. */
@Configuration(proxyBeanMethods = false)
class LoadConfiguration {
    @Bean
    ThreadPoolTaskExecutorCustomizer routeThreads(Concurrency concurrency) {
        return threads -> {
            threads.setCorePoolSize(concurrency.capacity());
            threads.setTaskDecorator(Cancellation::carried);
        };
    }

    @Bean
    TomcatContextCustomizer presence() {
        return context -> context.getPipeline().addValve(new ValveBase(true) {
            @Override
            public void invoke(Request request, Response response) throws IOException, ServletException {
                Presence.attach(request);
                getNext().invoke(request, response);
            }
        });
    }
}
