package dev.highwater.web;

import java.util.List;
import org.apache.catalina.core.StandardHost;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

@Configuration(proxyBeanMethods = false)
class WebConfiguration implements WebMvcConfigurer {

    private final BodyLimits limits;

    WebConfiguration(BodyLimits limits) {
        this.limits = limits;
    }

    @Override
    public void configureMessageConverters(HttpMessageConverters.ServerBuilder converters) {
        converters.addCustomConverter(new SubmittedConverter(limits));
        // springdoc's libraries would have every route offer YAML, written by another Jackson with other rules.
        converters.configureMessageConvertersList(all ->
                all.removeIf(converter -> converter.getSupportedMediaTypes().contains(MediaType.APPLICATION_YAML)));
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new ParameterResolver<>(
                PageRequest.class,
                request -> PageRequest.parse(request.getParameter("limit"), request.getParameter("cursor"))));
    }

    /** Runs after the check of the caller's scopes. The console's forms are read from the address as from the body. */
    @Override
    public void addInterceptors(InterceptorRegistry interceptors) {
        interceptors
                .addInterceptor(new MisplacedFields())
                .addPathPatterns("/api/**")
                .order(1);
    }

    /** Tomcat reads forms itself, so it is given the limit on bodies. */
    @Bean
    static WebServerFactoryCustomizer<TomcatServletWebServerFactory> formLimits(BodyLimits limits) {
        return tomcat -> tomcat.addConnectorCustomizers(connector -> connector.setMaxPostSize(limits.maxBodyBytes()));
    }

    /** Runs after Spring Boot's own customizer: of several error valves, the last one added reports. */
    @Bean
    static WebServerFactoryCustomizer<TomcatServletWebServerFactory> problemValve() {
        return tomcat -> tomcat.addContextCustomizers(context -> {
            StandardHost host = (StandardHost) context.getParent();
            host.setErrorReportValveClass(ProblemValve.class.getName());
            host.getPipeline().addValve(new ProblemValve());
        });
    }
}
