package android.content.pm;

import java.util.ArrayList;
import java.util.List;

/** Nothing is being installed. */
public class PackageInstaller {
    public List<?> getAllSessions() {
        return new ArrayList<>();
    }

    public List<?> getMySessions() {
        return new ArrayList<>();
    }
}
