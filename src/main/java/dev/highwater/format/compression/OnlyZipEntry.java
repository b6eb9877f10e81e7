package dev.highwater.format.compression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.highwater.format.value.Excerpt;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** The one file in a ZIP archive. The archive is streamed, so a second file shows only at the end of the first. */
final class OnlyZipEntry extends FilterInputStream {
    /** What desktops add to an archive unasked. */
    private static final Pattern CLUTTER = Pattern.compile("(^|/)(__MACOSX/|\\._[^/]*$|\\.DS_Store$|Thumbs\\.db$)");

    private static final Pattern PART_OF_WORKBOOK =
            Pattern.compile("\\[Content_Types]\\.xml|mimetype|(_rels|docProps|xl)/.*");

    private final ZipInputStream zip;
    private final String name;

    OnlyZipEntry(InputStream archive) throws IOException {
        // Names are only shown, so they are taken in an encoding that no byte can break.
        super(new ZipInputStream(archive, ISO_8859_1));
        zip = (ZipInputStream) in;
        String first = nextFile();
        if (first == null) {
            throw new WrongContent("it is a ZIP archive that holds no file, or is cut off; have it written again");
        }
        if (PART_OF_WORKBOOK.matcher(first).matches()) {
            throw new WrongContent("it is an Excel workbook or a document like one; export it as CSV");
        }
        name = first;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int read = super.read(target, offset, length);
        String second = read < 0 ? nextFile() : null;
        if (second != null) {
            throw new WrongContent("it is a ZIP archive with more than one file, such as %s and %s; pack each by itself"
                    .formatted(Excerpt.quoted(name), Excerpt.quoted(second)));
        }
        return read;
    }

    private @Nullable String nextFile() throws IOException {
        ZipEntry entry = nextEntry();
        while (entry != null
                && (entry.isDirectory() || CLUTTER.matcher(entry.getName()).find())) {
            entry = nextEntry();
        }
        return entry == null ? null : entry.getName();
    }

    private @Nullable ZipEntry nextEntry() throws IOException {
        try {
            return zip.getNextEntry();
        } catch (IllegalArgumentException e) {
            throw new IOException("a name in it is marked as UTF-8, and is not", e);
        }
    }
}
