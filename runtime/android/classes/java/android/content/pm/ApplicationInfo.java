package android.content.pm;

import android.os.Parcelable;
import dalvik.run.app.Structs;

public class ApplicationInfo extends PackageItemInfo implements Parcelable {
    public static final int FLAG_SYSTEM = 1, FLAG_DEBUGGABLE = 1 << 1, FLAG_HAS_CODE = 1 << 2;
    public static final int FLAG_ALLOW_CLEAR_USER_DATA = 1 << 6, FLAG_TEST_ONLY = 1 << 8, FLAG_ALLOW_BACKUP = 1 << 15;
    public static final int FLAG_LARGE_HEAP = 1 << 20, FLAG_SUPPORTS_RTL = 1 << 22, FLAG_INSTALLED = 1 << 23;
    public static final int FLAG_USES_CLEARTEXT_TRAFFIC = 1 << 27, FLAG_EXTRACT_NATIVE_LIBS = 1 << 28;
    public static final int FLAG_HARDWARE_ACCELERATED = 1 << 29;

    /** Those for each size of screen, for resizing and for densities. Not in Android's API. */
    public static final int FLAGS_FOR_EVERY_SCREEN = 0x1f << 9 | 1 << 19;

    public static final Creator<ApplicationInfo> CREATOR = Structs.creator(ApplicationInfo.class);

    public String className;
    public String processName;
    public String taskAffinity;
    public String permission;
    public String backupAgentName;
    public String appComponentFactory;
    public int descriptionRes;
    public int theme;
    public int networkSecurityConfigRes;
    public int flags;
    public int category = -1;
    public boolean enabled = true;
    public int uid;
    public int minSdkVersion;
    public int targetSdkVersion;
    public int compileSdkVersion;
    public String compileSdkVersionCodename;
    public long longVersionCode;
    public String sourceDir;
    public String publicSourceDir;
    public String[] splitNames;
    public String[] splitSourceDirs;
    public String[] splitPublicSourceDirs;
    public String[] sharedLibraryFiles;
    public String nativeLibraryDir;
    public String primaryCpuAbi;
    public String dataDir;
    public String deviceProtectedDataDir;
    public String credentialProtectedDataDir;

    public ApplicationInfo() {}

    public ApplicationInfo(ApplicationInfo other) {
        Structs.copy(ApplicationInfo.class, other, this);
    }

    public CharSequence loadDescription(PackageManager packages) {
        return descriptionRes == 0 ? null : packages.getText(packageName, descriptionRes, this);
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public String toString() {
        return describe("ApplicationInfo", packageName);
    }
}
