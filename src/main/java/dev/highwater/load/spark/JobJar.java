package dev.highwater.load.spark;

import dev.highwater.load.spark.bridge.Isolation;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.ResourceUtils;

/**
 * The jar that Spark ships to executors: Highwater's classes, and the libraries that reading and copying need. It is cut
 * from the running service's own class path, so executors always run the same build.
 */
final class JobJar implements AutoCloseable {

    private static final String OWN_PACKAGES = "dev/highwater/";

    /** Every library that holds one of these packages is taken whole. */
    private static final List<String> LIBRARY_PACKAGES = List.of(
            "ch/randelshofer/",
            "com/azure/",
            "com/fasterxml/jackson/",
            "com/github/benmanes/",
            "com/github/luben/",
            "com/google/re2j/",
            "com/microsoft/aad/",
            "com/sun/jna/",
            "com/zaxxer/hikari/",
            "io/airlift/",
            "io/delta/",
            "org/apache/avro/",
            "org/apache/commons/compress/",
            "org/apache/commons/io/",
            "org/apache/commons/lang3/",
            "org/apache/commons/logging/",
            "org/apache/parquet/",
            "org/brotli/",
            "org/locationtech/",
            "org/postgresql/",
            "org/reactivestreams/",
            "org/roaringbitmap/",
            "org/slf4j/spi/",
            "org/springframework/beans/",
            "org/springframework/core/",
            "org/springframework/dao/",
            "org/springframework/jdbc/",
            "org/tukaani/",
            "org/xerial/",
            "reactor/",
            "shaded/parquet/",
            "software/amazon/",
            "tools/jackson/");

    private final ClassLoader classPath = JobJar.class.getClassLoader();
    private @Nullable Path file;

    /** Writes the jar when it is first needed, and again if the temporary folder has been cleared. */
    synchronized Path path() {
        try {
            if (file == null || Files.notExists(file)) {
                file = write();
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (file != null) {
            Files.deleteIfExists(file);
        }
    }

    private Path write() throws IOException {
        Map<String, URL> entries = ownClasses();
        entries.putAll(libraries());
        Path jar = Files.createTempFile("highwater-job-", ".jar");
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, URL> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                try (InputStream bytes = entry.getValue().openStream()) {
                    bytes.transferTo(zip);
                }
            }
        } catch (IOException e) {
            Files.deleteIfExists(jar);
            throw e;
        }
        return jar;
    }

    private Map<String, URL> ownClasses() throws IOException {
        Map<String, URL> classes = new LinkedHashMap<>();
        for (Resource found : new PathMatchingResourcePatternResolver(classPath)
                .getResources("classpath*:" + OWN_PACKAGES + "**/*.class")) {
            String address = found.getURL().toString();
            classes.put(address.substring(address.lastIndexOf(OWN_PACKAGES)), found.getURL());
        }
        return classes;
    }

    private Map<String, URL> libraries() throws IOException {
        Map<String, URL> libraries = new LinkedHashMap<>();
        for (String libraryPackage : LIBRARY_PACKAGES) {
            for (URL found : Collections.list(classPath.getResources(libraryPackage))) {
                URL library = ResourceUtils.extractJarFileURL(found);
                String address = library.toString();
                libraries.put(Isolation.LIBRARY_FOLDER + address.substring(address.lastIndexOf('/') + 1), library);
            }
        }
        return libraries;
    }
}
