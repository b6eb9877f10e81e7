package dev.highwater.refresh.queue;

import dev.highwater.platform.Chore;
import dev.highwater.refresh.JobEnded;
import dev.highwater.store.commit.PlannerStatistics;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Has large tables analyzed after their refreshes and not within them, since that samples the whole table. */
@Component
class Analyzing {

    private final Chore chore;

    Analyzing(LoadPool pool, PlannerStatistics statistics) {
        this.chore =
                new Chore("analyze tables", Duration.ofMinutes(1), () -> statistics.analyzeDue(pool.connections()));
    }

    @Bean
    Chore analyzingChore() {
        return chore;
    }

    @EventListener
    void after(JobEnded job) {
        if ((job.result().filesRead() > 0 || job.result().deleted() > 0) && !job.readOnly()) {
            chore.hurry();
        }
    }
}
