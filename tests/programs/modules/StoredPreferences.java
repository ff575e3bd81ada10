// options: -Djava.util.prefs.userRoot=user

import java.io.*;
import java.nio.file.*;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.*;
import java.util.prefs.*;

/** Preferences reach their files, and come back from an export. */
public class StoredPreferences {
    public static void main(String[] args) throws Exception {
        Preferences window = Preferences.userRoot().node("editor/main window");
        BlockingQueue<String> changes = new LinkedBlockingQueue<>();
        window.addPreferenceChangeListener(change -> changes.add(change.getKey() + "=" + change.getNewValue()));
        window.putInt("width", 132);
        window.sync();
        System.out.println(changes.take());
        System.out.println(PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of("user/.java/.userPrefs"))));
        try (var files = Files.walk(Path.of("user/.java/.userPrefs/editor"))) {
            System.out.println(files.filter(Files::isRegularFile).map(file -> file.getFileName()).toList());
        }
        ByteArrayOutputStream export = new ByteArrayOutputStream();
        window.parent().exportSubtree(export);
        window.removeNode();
        Preferences.userRoot().flush();
        System.out.println(Preferences.userRoot().nodeExists("editor/main window"));
        Preferences.importPreferences(new ByteArrayInputStream(export.toByteArray()));
        System.out.println(Preferences.userRoot().node("editor/main window").getInt("width", 0));
    }
}
