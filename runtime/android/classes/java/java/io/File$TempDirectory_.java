package java.io;

import dalvik.run.Android;

final class File$TempDirectory_ {
    private static File tmpdir;

    /** Android sets the property once it knows the app, and so reads it each time. */
    static File location() {
        return Android.ENABLED ? new File(System.getProperty("java.io.tmpdir", ".")) : tmpdir;
    }
}
