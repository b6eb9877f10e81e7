package dev.highwater.access;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.authorization.AuthorizationManager;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.RequestAuthorizationContext;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.OrRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

@Configuration(proxyBeanMethods = false)
class AccessConfiguration implements WebMvcConfigurer {

    /** Health, and the description of the API. Whatever is not listed needs a token. */
    static final RequestMatcher OPEN =
            paths("/actuator/health/**", "/swagger-ui.html", "/swagger-ui/**", "/v3/api-docs/**", "/v3/api-docs.yaml");

    static final RequestMatcher METRICS = paths("/actuator/prometheus");

    @Override
    public void addInterceptors(InterceptorRegistry interceptors) {
        interceptors.addInterceptor(new Gate());
    }

    /** Takes every request that no earlier chain has. The scope of each route of the API is left to the {@link Gate}. */
    @Bean
    SecurityFilterChain access(
            HttpSecurity http,
            Callers callers,
            AllowedOrigins origins,
            @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems) {
        return http
                // No cookie or session carries authority, so another site has nothing to ride on.
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .addFilter(origins.corsFilter())
                .addFilterBefore(new TokenFilter(callers, problems), AnonymousAuthenticationFilter.class)
                .authorizeHttpRequests(routes -> {
                    routes.requestMatchers(OPEN).permitAll();
                    routes.requestMatchers("/api/**").authenticated();
                    routes.requestMatchers(METRICS).access(onAllSources(Permission.STATUS));
                    // Such as a further endpoint of the actuator that an operator has exposed.
                    routes.anyRequest().access(onAllSources(Permission.ADMIN));
                })
                .exceptionHandling(refusals -> refusals.authenticationEntryPoint(
                                (request, response, cause) -> askForToken(request, response))
                        .accessDeniedHandler((request, response, cause) -> response.sendError(
                                HttpServletResponse.SC_FORBIDDEN,
                                Caller.needsAllSources(
                                        METRICS.matches(request) ? Permission.STATUS : Permission.ADMIN))))
                .build();
    }

    private static RequestMatcher paths(String... patterns) {
        return new OrRequestMatcher(Stream.of(patterns)
                .<RequestMatcher>map(PathPatternRequestMatcher::pathPattern)
                .toList());
    }

    private static AuthorizationManager<RequestAuthorizationContext> onAllSources(Permission permission) {
        return (authentication, request) -> new AuthorizationDecision(
                authentication.get().getPrincipal() instanceof Caller caller && caller.mayOnAllSources(permission));
    }

    private static void askForToken(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String fault = request.getHeader(HttpHeaders.AUTHORIZATION) == null
                ? "A token is needed."
                : "The token is not valid, has expired or has been revoked.";
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        response.sendError(
                HttpServletResponse.SC_UNAUTHORIZED,
                fault
                        + " Send the header Authorization: Bearer <token>. The admin's token is HIGHWATER_ADMIN_TOKEN, or else the content of admin-token in the home folder.");
    }
}
