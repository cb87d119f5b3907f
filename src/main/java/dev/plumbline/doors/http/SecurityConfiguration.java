package dev.plumbline.doors.http;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Keys;
import dev.plumbline.base.Problem;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Arrays;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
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
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.servletapi.SecurityContextHolderAwareRequestFilter;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** What every request passes before it reaches a route, a page or the actuator. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                    + "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

    @Bean
    static Keys keys(HttpSettings settings) {
        return new Keys(settings.keys());
    }

    @Bean
    SecurityFilterChain filters(HttpSecurity http, HttpSettings settings, Keys keys) throws Exception {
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
                .addFilterAfter(
                        new SameSiteFilter(settings.hosts(), settings.keys().isEmpty()), HeaderWriterFilter.class)
                .addFilterBefore(new KeyFilter(keys, settings.rate()), SecurityContextHolderAwareRequestFilter.class)
                .authorizeHttpRequests(rules -> rules.dispatcherTypeMatchers(DispatcherType.ASYNC, DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers(
                                any("/actuator/health/liveness", "/actuator/health/readiness", "/app/*", "/session"))
                        .permitAll()
                        .requestMatchers(any("/api/v1/ask", "/api/v1/check", "/api/v1/search", "/v1/**", "/check"))
                        .hasRole("ASK")
                        // Whose answer or document it is, the controllers look at.
                        .requestMatchers(any(
                                "/",
                                "/api/v1/answers/{id}",
                                "/api/v1/answers/{id}/feedback",
                                "/api/v1/conversations/{id}",
                                "/api/v1/files/**",
                                "/api/v1/samples",
                                "/api/v1/openapi.json",
                                "/api/v1/schemas/*"))
                        .authenticated()
                        .requestMatchers(any(
                                "/audit",
                                "/api/v1/answers",
                                "/api/v1/audit/**",
                                "/api/v1/labels",
                                "/actuator/health/**",
                                "/actuator/prometheus"))
                        .hasRole("REVIEW")
                        .anyRequest()
                        .hasRole("ADMIN"))
                .exceptionHandling(refusals -> refusals.authenticationEntryPoint((request, response, failure) -> refuse(
                                new Problem(
                                        Problem.Kind.UNAUTHORIZED,
                                        "This server needs an API key. Send it as \"Authorization: Bearer KEY\"."),
                                request,
                                response))
                        .accessDeniedHandler((request, response, failure) -> refuse(
                                new Problem(
                                        Problem.Kind.FORBIDDEN,
                                        "This key lacks the role for that. docs/security.md says which each call needs."),
                                request,
                                response)))
                .build();
    }

    private static RequestMatcher[] any(String... paths) {
        return Arrays.stream(paths)
                .map(PathPatternRequestMatcher.withDefaults()::matcher)
                .toArray(RequestMatcher[]::new);
    }

    /** A browser that asks for a page gets the form for signing in. */
    private static void refuse(Problem problem, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        if (request.getMethod().equals("GET")
                && requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "")
                        .startsWith(MediaType.TEXT_HTML_VALUE)) {
            response.setStatus(problem.details().status());
            response.setContentType("text/html;charset=UTF-8");
            response.getOutputStream().write(new ClassPathResource("pages/sign-in.html").getContentAsByteArray());
        } else {
            Problems.send(problem, request, response);
        }
    }

    /** The strict firewall would refuse a document with a percent sign in its name. The catalog checks paths itself. */
    @Bean
    HttpFirewall firewall() {
        return new DefaultHttpFirewall();
    }

    @Bean
    RequestRejectedHandler rejected() {
        return (request, response, rejection) -> Problems.send(
                Problem.invalid("The path must be plain, with no \"..\" and no encoded slash."), request, response);
    }
}
