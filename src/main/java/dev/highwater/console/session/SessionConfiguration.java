package dev.highwater.console.session;

import dev.highwater.catalog.SecretBox;
import dev.highwater.platform.Chore;
import java.time.Duration;
import org.springframework.boot.context.properties.PropertyMapper;
import org.springframework.boot.web.server.Cookie;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.session.FlushMode;
import org.springframework.session.jdbc.JdbcIndexedSessionRepository;
import org.springframework.session.jdbc.PostgreSqlJdbcIndexedSessionRepositoryCustomizer;
import org.springframework.session.web.http.CookieHttpSessionIdResolver;
import org.springframework.session.web.http.CookieSerializer;
import org.springframework.session.web.http.DefaultCookieSerializer;
import org.springframework.session.web.http.SessionRepositoryFilter;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Spring Session, set up by hand because Spring Boot would put its filter before every request. */
@Configuration(proxyBeanMethods = false)
class SessionConfiguration {

    @Bean
    JdbcIndexedSessionRepository consoleSessions(
            JdbcOperations jdbc, PlatformTransactionManager transactions, SecretBox secrets, ServerProperties server) {
        JdbcIndexedSessionRepository sessions =
                new JdbcIndexedSessionRepository(jdbc, new TransactionTemplate(transactions));
        sessions.setTableName("highwater.console_session");
        new PostgreSqlJdbcIndexedSessionRepositoryCustomizer().customize(sessions);
        sessions.setConversionService(new SealedAttributes(secrets).conversions());
        PropertyMapper.get()
                .from(server.getServlet().getSession()::getTimeout)
                .to(sessions::setDefaultMaxInactiveInterval);
        // So that a database that is down is noticed before a page is on its way.
        sessions.setFlushMode(FlushMode.IMMEDIATE);
        sessions.setCleanupCron(Scheduled.CRON_DISABLED);
        return sessions;
    }

    @Bean
    Chore sessionPruning(JdbcIndexedSessionRepository sessions) {
        return new Chore("prune the sessions", Duration.ofMinutes(10), sessions::cleanUpExpiredSessions);
    }

    /**
     * Before the pages alone. The API and the assets neither read a session nor keep one alive. Filters are made with the
     * web server, which is too early to open the database.
     */
    @Bean
    FilterRegistrationBean<SessionRepositoryFilter<?>> storedSessions(
            @Lazy JdbcIndexedSessionRepository sessions, SecretBox secrets, ServerProperties server) {
        CookieHttpSessionIdResolver ids = new CookieHttpSessionIdResolver();
        ids.setCookieSerializer(
                new SealedCookie(cookieOf(server.getServlet().getSession().getCookie()), secrets));
        SessionRepositoryFilter<?> filter = new SessionRepositoryFilter<>(sessions);
        filter.setHttpSessionIdResolver(ids);
        FilterRegistrationBean<SessionRepositoryFilter<?>> registration = new FilterRegistrationBean<>(filter);
        registration.addUrlPatterns("/", "/console/*");
        registration.setOrder(SessionRepositoryFilter.DEFAULT_ORDER);
        return registration;
    }

    private static CookieSerializer cookieOf(Cookie settings) {
        DefaultCookieSerializer cookie = new DefaultCookieSerializer();
        PropertyMapper map = PropertyMapper.get();
        map.from(settings::getName).to(cookie::setCookieName);
        map.from(settings::getDomain).to(cookie::setDomainName);
        map.from(settings::getHttpOnly).to(cookie::setUseHttpOnlyCookie);
        map.from(settings::getSecure).to(cookie::setUseSecureCookie);
        map.from(settings::getSameSite).to(sameSite -> cookie.setSameSite(sameSite.attributeValue()));
        return cookie;
    }
}
