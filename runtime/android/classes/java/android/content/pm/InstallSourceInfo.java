package android.content.pm;

public final class InstallSourceInfo {
    private final String installer;

    /** Not in Android's API. */
    public InstallSourceInfo(String installer) {
        this.installer = installer;
    }

    public String getInstallingPackageName() {
        return installer;
    }

    public String getInitiatingPackageName() {
        return installer;
    }

    /** Android tells only an installer. */
    public String getOriginatingPackageName() {
        return null;
    }
}
