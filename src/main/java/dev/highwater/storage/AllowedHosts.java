package dev.highwater.storage;

import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The hosts that the service may call: those of Azure Storage and S3 over HTTPS, and further ones.
 *
 * @param further each a host, or {@code *.} and a domain, and perhaps a port
 */
public record AllowedHosts(List<String> further) {

    private static final Pattern AZURE = Pattern.compile("[a-z0-9-]+(\\.privatelink|\\.z\\d+)?\\.blob\\."
            + "(core\\.windows\\.net|core\\.usgovcloudapi\\.net|core\\.chinacloudapi\\.cn|storage\\.azure\\.net)");

    /** Not all of amazonaws.com, under which customers' own machines have names too. */
    private static final Pattern S3 =
            Pattern.compile("s3(-fips)?(\\.dualstack)?(\\.[a-z]{2}(-[a-z]+)+-\\d+)?\\.amazonaws\\.com(\\.cn)?");

    private static final Pattern ENTRY = Pattern.compile("((\\*\\.)?[a-z0-9][a-z0-9.-]*|\\[[0-9a-f:]+])(:\\d{1,5})?");
    private static final int HTTP_PORT = 80;
    private static final int HTTPS_PORT = 443;

    public AllowedHosts {
        further = further.stream()
                .map(entry -> entry.strip().toLowerCase(Locale.ROOT))
                .filter(entry -> !entry.isEmpty())
                .toList();
        if (!further.stream().allMatch(ENTRY.asMatchPredicate())) {
            throw new IllegalArgumentException("HIGHWATER_ALLOWED_HOSTS takes hosts without a scheme or path,"
                    + " such as minio.example.com, 10.0.0.5:9000 or *.example.com");
        }
    }

    public boolean permit(URI url) {
        boolean secure = "https".equalsIgnoreCase(url.getScheme());
        if (url.getHost() == null || !(secure || "http".equalsIgnoreCase(url.getScheme()))) {
            return false;
        }
        String host = url.getHost().toLowerCase(Locale.ROOT);
        int usualPort = secure ? HTTPS_PORT : HTTP_PORT;
        int port = url.getPort() < 0 ? usualPort : url.getPort();
        return (secure && port == HTTPS_PORT && isPublicStorage(host))
                || further.stream().anyMatch(entry -> matches(entry, host) || matches(entry, host + ":" + port));
    }

    private static boolean isPublicStorage(String host) {
        return AZURE.matcher(host).matches() || S3.matcher(host).matches();
    }

    private static boolean matches(String entry, String host) {
        return entry.startsWith("*.") ? host.endsWith(entry.substring(1)) : host.equals(entry);
    }
}
