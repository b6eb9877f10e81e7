package dev.highwater.access;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;

@Configuration(proxyBeanMethods = false)
class AccessConfiguration {

    /** Health, and the description of the API. Whatever is not listed needs a token. */
    private static final String[] OPEN = {
        "/", "/actuator/health/**", "/swagger-ui.html", "/swagger-ui/**", "/v3/api-docs/**", "/v3/api-docs.yaml"
    };

    @Bean
    SecurityFilterChain access(HttpSecurity http, Callers callers, AllowedOrigins origins) {
        return http
                // No cookie or session carries authority, so another site has nothing to ride on.
                .csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .addFilter(origins.corsFilter())
                .addFilterBefore(new TokenFilter(callers), AnonymousAuthenticationFilter.class)
                .authorizeHttpRequests(routes ->
                        routes.requestMatchers(OPEN).permitAll().anyRequest().authenticated())
                .exceptionHandling(refusals ->
                        refusals.authenticationEntryPoint((request, response, cause) -> askForToken(request, response)))
                .build();
    }

    private static void askForToken(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String fault =
                request.getHeader(HttpHeaders.AUTHORIZATION) == null ? "A token is needed." : "The token is not valid.";
        response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        response.sendError(
                HttpServletResponse.SC_UNAUTHORIZED,
                fault
                        + " Send the header Authorization: Bearer <token>, with HIGHWATER_ADMIN_TOKEN or else the content of admin-token in the home folder.");
    }
}
