package dev.highwater;

import org.junit.jupiter.api.Test;
import org.springframework.modulith.core.ApplicationModules;

class ModularityTest {

    @Test
    void packagesAreFreeOfCyclesAndKeepOutOfEachOthersInternals() {
        ApplicationModules.of(HighwaterApplication.class).verify();
    }
}
