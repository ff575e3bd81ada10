package android.os;

/** What device this is. It claims Android 14, so that code which tests the version takes its newest path. */
public class Build {
    public static final String UNKNOWN = "unknown";

    public static final String BOARD = UNKNOWN;
    public static final String BRAND = "generic";
    public static final String CPU_ABI = "x86_64";
    public static final String DEVICE = "generic";
    public static final String DISPLAY = "dalvik-run";
    public static final String FINGERPRINT = "generic/dalvik-run/generic:14/dalvik-run/0:user/release-keys";
    public static final String HARDWARE = UNKNOWN;
    public static final String HOST = UNKNOWN;
    public static final String ID = "dalvik-run";
    public static final String MANUFACTURER = UNKNOWN;
    public static final String MODEL = "dalvik-run";
    public static final String PRODUCT = "dalvik-run";
    public static final String SERIAL = UNKNOWN;
    public static final String[] SUPPORTED_ABIS = {CPU_ABI};
    public static final String TAGS = "release-keys";
    public static final String TYPE = "user";

    public static class VERSION {
        public static final String CODENAME = "REL";
        public static final String INCREMENTAL = "0";
        public static final int PREVIEW_SDK_INT = 0;
        public static final String RELEASE = "14";
        public static final String SDK = "34";
        public static final int SDK_INT = 34;
    }
}
