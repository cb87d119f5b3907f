package dev.plumbline.http;

import dev.plumbline.base.Problem;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.security.config.ObjectPostProcessor;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.DefaultHttpFirewall;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.security.web.header.HeaderWriterFilter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter;

/** What every request passes before it reaches a route, a page or the actuator. */
@Configuration(proxyBeanMethods = false)
class Guard {
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                    + "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

    @Bean
    SecurityFilterChain filters(HttpSecurity http, HttpSettings settings) throws Exception {
        return http.csrf(AbstractHttpConfigurer::disable) // SameSiteFilter does its job without tokens
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(POLICY))
                        .referrerPolicy(
                                referrer -> referrer.policy(ReferrerPolicyHeaderWriter.ReferrerPolicy.SAME_ORIGIN))
                        .addObjectPostProcessor(new ObjectPostProcessor<HeaderWriterFilter>() {
                            @Override
                            public <O extends HeaderWriterFilter> O postProcess(O filter) {
                                filter.setShouldWriteHeadersEagerly(true); // a route replies from another thread
                                return filter;
                            }
                        }))
                .addFilterAfter(new SameSiteFilter(settings.hosts()), HeaderWriterFilter.class)
                .build();
    }

    /** The strict firewall would refuse a document with a percent sign in its name. The catalog checks paths itself. */
    @Bean
    HttpFirewall firewall() {
        return new DefaultHttpFirewall();
    }

    @Bean
    RequestRejectedHandler rejected() {
        return (request, response, rejection) -> Problems.send(
                Problem.invalid("The path must be plain, with no \"..\" and no encoded slash."), response);
    }
}
