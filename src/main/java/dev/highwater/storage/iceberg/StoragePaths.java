package dev.highwater.storage.iceberg;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.IcebergName;
import dev.highwater.storage.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the path in a source's storage that an absolute address means. As in Iceberg, a {@code %} in it is no escape. */
record StoragePaths(Location storage) {

    private static final Pattern ADDRESS =
            Pattern.compile("(?:(?<scheme>[A-Za-z][A-Za-z0-9]*):(?://(?<authority>[^/]*))?)?(?<path>/.*)?");
    private static final int MAX_CHARS_SHOWN = 300;

    private record Address(String scheme, String authority, List<String> path) {}

    String require(String address, IcebergName table) {
        return of(address)
                .orElseThrow(() -> new HighwaterException(
                        ErrorCode.PATH_NOT_ALLOWED,
                        ("The Iceberg catalog places %s at %s, which is outside the source's storage."
                                        + " Define the table in a source whose storage holds it")
                                .formatted(table, shown(address))));
    }

    Optional<String> of(String text) {
        Matcher parts = ADDRESS.matcher(text);
        if (!parts.matches() || text.chars().anyMatch(each -> each == '\\' || Character.isISOControl(each))) {
            return Optional.empty();
        }
        Address address = new Address(
                part(parts, "scheme").toLowerCase(Locale.ROOT),
                part(parts, "authority"),
                segments(part(parts, "path")));
        if (address.path().contains("..")
                || (address.path().isEmpty() && address.scheme().isEmpty())) {
            return Optional.empty();
        }
        return rootsAs(address).stream()
                .map(StoragePaths::segments)
                .filter(root -> address.path().size() >= root.size()
                        && address.path().subList(0, root.size()).equals(root))
                .findFirst()
                .map(root -> String.join(
                        "/", address.path().subList(root.size(), address.path().size())));
    }

    /** The paths that the storage's root has under the address's scheme and authority. None, if those name another place. */
    private List<String> rootsAs(Address address) {
        if (storage instanceof Location.S3 s3) {
            boolean isOurs =
                    address.scheme().matches("s3[an]?") && address.authority().equals(s3.bucket());
            return isOurs ? List.of(s3.path()) : List.of();
        } else if (storage instanceof Location.Azure azure) {
            return rootsInAzure(azure, address);
        }
        boolean isLocal =
                address.scheme().matches("(file)?") && address.authority().matches("(localhost)?");
        return isLocal ? spellingsOf(((Location.Folder) storage).path()) : List.of();
    }

    private static List<String> rootsInAzure(Location.Azure azure, Address address) {
        String inAccount = azure.container() + "/" + azure.path();
        String own = azure.container() + "@";
        if (address.scheme().matches("(abfs|wasb)s?")) {
            boolean isOurs = address.authority().startsWith(own)
                    && isHostOf(azure, address.authority().substring(own.length()));
            return isOurs ? List.of(azure.path()) : List.of();
        } else if (!address.scheme().matches("https?")) {
            return List.of();
        } else if (address.authority().equalsIgnoreCase(azure.endpoint().getAuthority())) {
            return List.of(azure.endpoint().getPath() + "/" + inAccount);
        }
        return isHostOf(azure, address.authority()) ? List.of(inAccount) : List.of();
    }

    /** Writers use the account's public name, also where the source reaches it by a private or regional one. */
    private static boolean isHostOf(Location.Azure azure, String host) {
        String blobHost = host.toLowerCase(Locale.ROOT).replace(".dfs.", ".blob.");
        String endpoint = azure.endpoint().getAuthority();
        return blobHost.equals(endpoint)
                || blobHost.equals(endpoint.replace(".privatelink.", "."))
                || blobHost.equals(azure.account() + ".blob.core.windows.net")
                || blobHost.equals(azure.account() + ".blob.fabric.microsoft.com");
    }

    /** The source may name its folder through a link, and the writer by its real path. */
    private static List<String> spellingsOf(Path folder) {
        List<String> spellings =
                new ArrayList<>(List.of(folder.toAbsolutePath().normalize().toString()));
        try {
            spellings.add(folder.toRealPath().toString());
        } catch (IOException missing) {
            // Reading it will say so.
        }
        return spellings;
    }

    private static List<String> segments(String path) {
        return Stream.of(path.split("/"))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .toList();
    }

    private static String part(Matcher parts, String name) {
        return Optional.ofNullable(parts.group(name)).orElse("");
    }

    /** Without a password or a query, which may be a signature. */
    private static String shown(String address) {
        String plain = address.replaceAll("\\p{Cntrl}", " ")
                .replaceFirst("\\?.*", "?…")
                .replaceFirst("^([^/]*//)[^/:@]*:.*@", "$1…@");
        return plain.length() > MAX_CHARS_SHOWN ? plain.substring(0, MAX_CHARS_SHOWN) + "…" : plain;
    }
}
