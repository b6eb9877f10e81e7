package dev.highwater.storage;

/**
 * All that it takes to read a source in another process, within the same allowed roots and hosts.
 *
 * @param secret empty for a folder, and for an identity that has none
 */
public record StorageAccess(Connector connector, Location location, String secret) {

    public Storage open() {
        return location instanceof Location.Cloud cloud
                ? connector.connect(cloud, secret)
                : connector.open((Location.Folder) location);
    }

    @Override
    public String toString() {
        return location.toString();
    }
}
