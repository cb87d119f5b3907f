package dev.plumbline.doors.http.load;

import dev.plumbline.base.Cancellation;
import dev.plumbline.doors.http.Presence;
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
    ThreadPoolTaskExecutorCustomizer routeThreads(Room room) {
        return threads -> {
            threads.setCorePoolSize(room.capacity());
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
