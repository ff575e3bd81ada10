package android.content;

import android.content.pm.ApplicationInfo;
import android.content.pm.PackageManager;
import android.content.res.AssetManager;
import android.content.res.Resources;
import dalvik.run.Apk;

/** Knows what the APK says of itself, and nothing of a device. Every instance answers alike. */
public class Context {
    public Context getApplicationContext() {
        return this;
    }

    public String getPackageName() {
        return Apk.manifestAttribute("package");
    }

    public String getPackageCodePath() {
        return Apk.path();
    }

    public String getPackageResourcePath() {
        return Apk.path();
    }

    public ApplicationInfo getApplicationInfo() {
        return new ApplicationInfo();
    }

    public PackageManager getPackageManager() {
        return new PackageManager();
    }

    public AssetManager getAssets() {
        return new AssetManager();
    }

    public Resources getResources() {
        return new Resources();
    }

    public ClassLoader getClassLoader() {
        return ClassLoader.getSystemClassLoader();
    }
}
