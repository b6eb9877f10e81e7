package dev.highwater.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Just enough of S3 for a refresh, for a {@link StorageProxy} to answer with. Keys need no escaping in XML. */
public final class MemoryBucket implements StorageProxy.Treatment {

    private static final Instant MODIFIED = Instant.parse("2024-03-01T00:00:00Z");

    private record Version(ByteBuffer content, Instant modified, int eTag) {}

    private final NavigableMap<String, Version> objects = new ConcurrentSkipListMap<>();
    private final AtomicInteger versions = new AtomicInteger();

    /** The {@code storage} of a source that reads this folder of the bucket through the proxy. */
    public static String definition(StorageProxy proxy, String folder) {
        return "{type: 's3', bucket: 'lake', endpoint: '%s', path: '%s', auth: {type: 'accessKey', id: 'any', secret: 'anything'}}"
                .formatted(proxy.address(), folder);
    }

    public void put(String key, String content) {
        objects.put(key, new Version(ByteBuffer.wrap(content.getBytes(UTF_8)), MODIFIED, versions.incrementAndGet()));
    }

    /** Makes a folder of the bucket equal to a local one. A file that has not changed keeps its ETag. */
    public void mirror(String folder, Path local) throws IOException {
        Set<String> gone = new HashSet<>(under(folder + "/").keySet());
        try (Stream<Path> paths = Files.walk(local)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                String key = folder + "/" + local.relativize(file);
                ByteBuffer content = ByteBuffer.wrap(Files.readAllBytes(file));
                Instant modified = Files.getLastModifiedTime(file).toInstant();
                Version old = objects.get(key);
                if (old == null || !old.equals(new Version(content, modified, old.eTag()))) {
                    objects.put(key, new Version(content, modified, versions.incrementAndGet()));
                }
                gone.remove(key);
            }
        }
        gone.forEach(objects::remove);
    }

    @Override
    public void apply(StorageProxy.Request request, Socket client) throws IOException, InterruptedException {
        (request.isListing() ? listing(request) : range(request)).apply(request, client);
    }

    /** Sends the head of the right answer and half of its body. */
    public StorageProxy.Treatment breakingOff() {
        return (request, client) -> {
            ByteArrayOutputStream whole = new ByteArrayOutputStream();
            try (Socket recorder = new Socket() {
                @Override
                public OutputStream getOutputStream() {
                    return whole;
                }
            }) {
                apply(request, recorder);
            }
            int body = whole.toString(US_ASCII).indexOf("\r\n\r\n") + 4;
            client.getOutputStream().write(whole.toByteArray(), 0, (body + whole.size()) / 2);
        };
    }

    private StorageProxy.Treatment listing(StorageProxy.Request request) {
        String prefix = request.parameter("prefix");
        boolean deep = request.parameter("delimiter") == null;
        return StorageProxy.answer(
                200,
                under(prefix).entrySet().stream()
                        .map(object -> entry(object, deep ? -1 : object.getKey().indexOf('/', prefix.length())))
                        .distinct()
                        .collect(joining(
                                "", "<ListBucketResult><IsTruncated>false</IsTruncated>", "</ListBucketResult>")));
    }

    private Map<String, Version> under(String prefix) {
        return objects.subMap(prefix, prefix + Character.MAX_VALUE);
    }

    private static String entry(Map.Entry<String, Version> object, int endOfFolder) {
        return endOfFolder >= 0
                ? "<CommonPrefixes><Prefix>%s/</Prefix></CommonPrefixes>"
                        .formatted(object.getKey().substring(0, endOfFolder))
                : "<Contents><Key>%s</Key><LastModified>%s</LastModified><ETag>\"%d\"</ETag><Size>%d</Size></Contents>"
                        .formatted(
                                object.getKey(),
                                object.getValue().modified(),
                                object.getValue().eTag(),
                                object.getValue().content().limit());
    }

    private StorageProxy.Treatment range(StorageProxy.Request request) {
        Version object = objects.get(request.line().substring("GET /lake/".length()));
        if (object == null) {
            return StorageProxy.error(404, "NoSuchKey");
        }
        String range = request.header("Range").substring("bytes=".length());
        String[] ends = range.split("-", 2);
        return StorageProxy.answer(
                206,
                Arrays.copyOfRange(object.content().array(), Integer.parseInt(ends[0]), Integer.parseInt(ends[1]) + 1),
                "ETag: \"%d\"".formatted(object.eTag()),
                "Content-Range: bytes %s/%d".formatted(range, object.content().limit()));
    }
}
