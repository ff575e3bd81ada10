package android.content.pm;

/** Nothing is being installed. */
public class PackageInstaller {
    public List<?> getAllSessions() {
        return new ArrayList<>();
    }

    public List<?> getMySessions() {
        return new ArrayList<>();
    }
}
