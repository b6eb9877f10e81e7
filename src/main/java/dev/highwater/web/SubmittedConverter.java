package dev.highwater.web;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpInputMessage;
import org.springframework.http.HttpOutputMessage;
import org.springframework.http.MediaType;
import org.springframework.http.converter.SmartHttpMessageConverter;

/** Supplies {@code @RequestBody Submitted<T>} parameters. */
final class SubmittedConverter implements SmartHttpMessageConverter<Submitted<?>> {

    private final BodyReader reader;

    SubmittedConverter(BodyLimits limits) {
        this.reader = new BodyReader(limits);
    }

    /** Of any media type: an empty body is then absent whatever a client calls it, and the reader refuses the rest. */
    @Override
    public boolean canRead(ResolvableType type, @Nullable MediaType mediaType) {
        return type.toClass() == Submitted.class;
    }

    @Override
    public Submitted<?> read(ResolvableType type, HttpInputMessage message, @Nullable Map<String, Object> hints)
            throws IOException {
        Class<?> record = type.getGeneric(0).toClass();
        return RecordBinder.bind(reader.read(message, record), record);
    }

    @Override
    public List<MediaType> getSupportedMediaTypes() {
        return List.of(MediaType.APPLICATION_JSON);
    }

    @Override
    public boolean canWrite(ResolvableType type, Class<?> valueClass, @Nullable MediaType mediaType) {
        return false;
    }

    @Override
    public void write(
            Submitted<?> value,
            ResolvableType type,
            @Nullable MediaType mediaType,
            HttpOutputMessage message,
            @Nullable Map<String, Object> hints) {
        throw new UnsupportedOperationException("Only requests are submitted");
    }
}
