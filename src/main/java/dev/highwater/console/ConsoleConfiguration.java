package dev.highwater.console;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.util.DigestUtils;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.thymeleaf.spring6.view.ThymeleafViewResolver;

@Configuration(proxyBeanMethods = false)
class ConsoleConfiguration implements WebMvcConfigurer {

    /** A page is sent whole or not at all. */
    @Bean
    InitializingBean viewSettings(ThymeleafViewResolver views, Formats formats) {
        return () -> {
            views.addStaticVariable("show", formats);
            views.setProducePartialOutputWhileProcessing(false);
        };
    }

    /** The resource chain finds a webjar's files without their version. Tags are by content, as a jar's dates never change. */
    @Override
    public void addResourceHandlers(ResourceHandlerRegistry resources) {
        resources
                .addResourceHandler("/assets/**")
                .addResourceLocations("classpath:/assets/", "classpath:/META-INF/resources/webjars/")
                .setCacheControl(CacheControl.noCache())
                .setUseLastModified(false)
                .setEtagGenerator(ConsoleConfiguration::digest)
                .resourceChain(true);
    }

    private static String digest(Resource asset) {
        try {
            return DigestUtils.md5DigestAsHex(asset.getContentAsByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
