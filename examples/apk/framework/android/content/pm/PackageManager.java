package android.content.pm;

/** For the compiler only: the APK has no such class. */
public class PackageManager {
    public static final int GET_SIGNATURES = 64;

    public native PackageInfo getPackageInfo(String name, int flags);
}
