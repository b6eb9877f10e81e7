package dev.highwater.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.springframework.context.ApplicationContext;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.function.support.RouterFunctionMapping;
import org.springframework.web.servlet.handler.AbstractUrlHandlerMapping;
import org.springframework.web.servlet.mvc.method.RequestMappingInfoHandlerMapping;

/** A method and a path pattern that the running application maps. */
record Route(String method, String pattern, Object handler) {

    private static final String API = "/api/v1";

    /** Fails for a kind of mapping that it cannot look into, rather than pass over its routes. */
    static List<Route> all(ApplicationContext context) {
        List<Route> routes = new ArrayList<>();
        for (HandlerMapping mapping :
                context.getBeansOfType(HandlerMapping.class).values()) {
            if (mapping instanceof RequestMappingInfoHandlerMapping annotated) {
                annotated.getHandlerMethods().forEach((info, handler) -> {
                    Set<RequestMethod> methods = info.getMethodsCondition().getMethods();
                    for (RequestMethod method :
                            methods.isEmpty() ? Set.of(RequestMethod.GET, RequestMethod.POST) : methods) {
                        info.getPatternValues()
                                .forEach(pattern -> routes.add(new Route(method.name(), pattern, handler)));
                    }
                });
            } else if (mapping instanceof AbstractUrlHandlerMapping byUrl) {
                byUrl.getHandlerMap().forEach((pattern, handler) -> routes.add(new Route("GET", pattern, handler)));
                if (byUrl.getRootHandler() != null) {
                    routes.add(new Route("GET", "/", byUrl.getRootHandler()));
                }
            } else {
                assertThat(mapping)
                        .isInstanceOfSatisfying(
                                RouterFunctionMapping.class,
                                functions -> assertThat(functions.getRouterFunction())
                                        .isNull());
            }
        }
        return routes;
    }

    static List<Route> ofApi(ApplicationContext context) {
        return all(context).stream()
                .filter(route -> route.pattern.startsWith(API))
                .toList();
    }

    /** Those of the console that need somebody to be signed in. */
    static List<Route> ofConsole(ApplicationContext context) {
        return all(context).stream()
                .filter(route -> route.pattern.matches("/|/console(?!/sign-in|/\\*).*"))
                .toList();
    }

    /** A path that the pattern matches, with {@code x} for whatever else is variable. */
    String path(String source, String table, String id) {
        return pattern.replace("{source}", source)
                .replace("{table}", table)
                .replace("{id}", id)
                .replaceAll("\\{[^/]*}|\\*\\*", "x")
                .replace("*", "");
    }

    /** As the manual writes it. */
    @Override
    public String toString() {
        return method + " "
                + pattern.replace(API, "")
                        .replaceFirst("^/sources/\\{source}", "S")
                        .replace("S/tables/{table}", "T");
    }
}
