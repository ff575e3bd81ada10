package android.content.pm;

import dalvik.run.Apk;

public class ApplicationInfo {
    public String packageName = Apk.manifestAttribute("package");
    public String sourceDir = Apk.path();
    public String publicSourceDir = sourceDir;
}
