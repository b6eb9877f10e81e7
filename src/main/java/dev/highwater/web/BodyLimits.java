package dev.highwater.web;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Bounds on a request body, each refused with {@code LIMIT_EXCEEDED}. */
@ConfigurationProperties("highwater.limits")
record BodyLimits(
        @DefaultValue("1048576") int maxBodyBytes,
        @DefaultValue("8388608") int maxApplyBytes,
        @DefaultValue("200") int maxJsonDepth) {}
