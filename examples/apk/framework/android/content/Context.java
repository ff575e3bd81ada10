package android.content;

/** For the compiler only: the APK has no such class. */
public class Context {
    public native String getPackageName();

    public native android.content.pm.PackageManager getPackageManager();

    public native android.content.res.AssetManager getAssets();

    public native ClassLoader getClassLoader();
}
