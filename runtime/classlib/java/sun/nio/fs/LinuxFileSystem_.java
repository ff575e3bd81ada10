package sun.nio.fs;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads a table of mounts in Java, which saves five natives and a C stream. */
class LinuxFileSystem_ {
    List<UnixMountEntry> getMountEntries(String table) {
        List<UnixMountEntry> entries = new ArrayList<>();
        try (FileInputStream in = new FileInputStream(table)) {
            for (String line : new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).split("\n")) {
                String[] columns = line.trim().split("[ \t]+");
                if (columns.length >= 4 && !columns[0].startsWith("#")) {
                    entries.add(UnixMountEntry_.of(columns));
                }
            }
        } catch (IOException unreadable) {
            // Callers look elsewhere, or report that the mount was not found.
        }
        return entries;
    }
}
