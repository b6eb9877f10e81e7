package dev.highwater.refresh;

import dev.highwater.platform.Chore;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.support.GenericApplicationContext;

/**
 * Makes an instance that runs the refreshes which it is asked for, and then ends. Its settings need not be those of a
 * service on the same database, so it does none of the chores: no schedule, no webhook and no pruning.
 */
public final class OneOffInstance implements ApplicationContextInitializer<GenericApplicationContext> {

    private final Set<UUID> refreshIds = ConcurrentHashMap.newKeySet();

    @Override
    public void initialize(GenericApplicationContext context) {
        context.registerBean(OneOffInstance.class, () -> this);
        context.addBeanFactoryPostProcessor(beans -> {
            for (String chore : beans.getBeanNamesForType(Chore.class, true, false)) {
                context.removeBeanDefinition(chore);
            }
        });
    }

    public void add(UUID refreshId) {
        refreshIds.add(refreshId);
    }

    /** Those that this instance has queued, as an array for SQL. */
    public String[] refreshIds() {
        return refreshIds.stream().map(UUID::toString).toArray(String[]::new);
    }
}
