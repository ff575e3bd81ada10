package android.content.res;

/** For the compiler only: the APK has no such class. */
public class AssetManager {
    public native java.io.InputStream open(String name);
}
