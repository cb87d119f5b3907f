package dev.plumbline.endpoints.http.guard;

import dev.plumbline.base.Problem;
import dev.plumbline.documents.sources.Ownership;
import dev.plumbline.endpoints.http.HttpSettings;
import dev.plumbline.endpoints.http.Problems;
import dev.plumbline.privacy.AccessLog;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpMethod;
import org.springframework.security.config.ObjectPostProcessor;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.logout.LogoutFilter;
import org.springframework.security.web.context.RequestAttributeSecurityContextRepository;
import org.springframework.security.web.firewall.DefaultHttpFirewall;
import org.springframework.security.web.firewall.FirewalledRequest;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.RequestRejectedException;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.security.web.header.HeaderWriterFilter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** What every request passes before it reaches a route, a page or the actuator. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                    + "form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
    private static final Pattern DOT_SEGMENT = Pattern.compile("(?i)/(?:\\.|%2e){1,2}(?:[/;]|$)");

    @Bean
    SecurityFilterChain filters(
            HttpSecurity http,
            HttpSettings settings,
            Callers callers,
            SignOn signOn,
            Refusals refusals,
            Ownership ownership,
            AccessLog log)
            throws Exception {
        signOn.addTo(http);
        return http.csrf(AbstractHttpConfigurer::disable) // SameSiteFilter does its job without tokens
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(AbstractHttpConfigurer::disable) // Callers keeps the sessions
                .securityContext(
                        context -> context.securityContextRepository(new RequestAttributeSecurityContextRepository()))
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
                .addFilterBefore(new AccessLogFilter(log), HeaderWriterFilter.class)
                .addFilterAfter(new SameSiteFilter(settings.hosts(), callers.isOpen()), HeaderWriterFilter.class)
                .addFilterBefore(new CallerFilter(callers, settings.rate(), ownership), LogoutFilter.class)
                .authorizeHttpRequests(rules -> rules.dispatcherTypeMatchers(DispatcherType.ASYNC, DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers(any(
                                "/actuator/health/liveness",
                                "/actuator/health/readiness",
                                "/app/*",
                                "/webjars/**",
                                "/session",
                                ResourceMetadata.PATH + "/**"))
                        .permitAll()
                        .requestMatchers(any("/api/v1/observations", "/v1/traces"))
                        .hasRole("OBSERVE")
                        .requestMatchers(PathPatternRequestMatcher.withDefaults()
                                .matcher(HttpMethod.GET, "/api/v1/answers/{id}"))
                        .hasAnyRole("ASK", "REVIEW", "OBSERVE")
                        .requestMatchers(
                                any("/api/v1/ask", "/api/v1/check", "/api/v1/search", "/v1/**", "/mcp", "/check"))
                        .hasRole("ASK")
                        // Whose answer or document it is, the controllers look at.
                        .requestMatchers(any(
                                "/",
                                "/api/v1/answers/{id}",
                                "/api/v1/answers/{id}/feedback",
                                "/api/v1/answers/{id}/stop",
                                "/api/v1/answers/{id}/share",
                                "/api/v1/shared/{token}",
                                "/api/v1/conversations",
                                "/api/v1/conversations/{id}",
                                "/api/v1/files/**",
                                "/api/v1/samples",
                                "/api/v1/openapi.json",
                                "/api/v1/schemas/*"))
                        .hasAnyRole("ASK", "REVIEW")
                        .requestMatchers(any(
                                "/audit",
                                "/api/v1/answers",
                                "/api/v1/answers/{id}/labels",
                                "/api/v1/audit/**",
                                "/api/v1/labels",
                                "/actuator/health/**",
                                "/actuator/prometheus"))
                        .hasRole("REVIEW")
                        // The controllers hold an owner to their own documents.
                        .requestMatchers(any(
                                "/documents",
                                "/api/v1/documents/**",
                                "/api/v1/sources/**",
                                "/api/v1/inbox/**",
                                "/api/v1/verified/**",
                                "/api/v1/outdated/**",
                                "/api/v1/regressions.jsonl"))
                        .hasRole("OWNER")
                        .requestMatchers(any("/inbox", "/api/v1/findings/**"))
                        .hasAnyRole("OWNER", "REVIEW")
                        .anyRequest()
                        .hasRole("ADMIN"))
                .exceptionHandling(handling -> handling.authenticationEntryPoint(
                                (request, response, failure) -> refusals.unknown(request, response))
                        .accessDeniedHandler((request, response, failure) -> refusals.lacksRole(request, response)))
                .build();
    }

    private static RequestMatcher[] any(String... paths) {
        return Arrays.stream(paths)
                .map(PathPatternRequestMatcher.withDefaults()::matcher)
                .toArray(RequestMatcher[]::new);
    }

    /**
     * The strict firewall would refuse a document with a percent sign in its name. The default one looks for ".." only after Tomcat
     * has resolved it. The rules above match the path as it was sent, so they would take /webjars/../mcp for a script.
     */
    @Bean
    HttpFirewall firewall() {
        return new DefaultHttpFirewall() {
            @Override
            public FirewalledRequest getFirewalledRequest(HttpServletRequest request) {
                if (DOT_SEGMENT.matcher(request.getRequestURI()).find()) {
                    throw new RequestRejectedException("The path has a dot segment");
                }
                return super.getFirewalledRequest(request);
            }
        };
    }

    @Bean
    RequestRejectedHandler rejected() {
        return (request, response, rejection) -> Problems.send(
                Problem.invalid("The path must be plain, with no \"..\" and no encoded slash."), request, response);
    }
}
