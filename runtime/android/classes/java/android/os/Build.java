package android.os;

import dalvik.run.Device;

/** What device this is, by the device profile. */
public class Build {
    public static final String UNKNOWN = "unknown";

    public static final String BOARD = getString("ro.product.board");
    public static final String BOOTLOADER = getString("ro.bootloader");
    public static final String BRAND = getString("ro.product.brand");
    public static final String DEVICE = getString("ro.product.device");
    public static final String DISPLAY = getString("ro.build.display.id");
    public static final String FINGERPRINT = getString("ro.build.fingerprint");
    public static final String HARDWARE = getString("ro.hardware");
    public static final String HOST = getString("ro.build.host");
    public static final String ID = getString("ro.build.id");
    public static final String MANUFACTURER = getString("ro.product.manufacturer");
    public static final String MODEL = getString("ro.product.model");
    public static final String ODM_SKU = getString("ro.boot.product.hardware.sku");
    public static final String PRODUCT = getString("ro.product.name");
    public static final String SKU = getString("ro.boot.hardware.sku");
    public static final String SOC_MANUFACTURER = getString("ro.soc.manufacturer");
    public static final String SOC_MODEL = getString("ro.soc.model");
    public static final String TAGS = getString("ro.build.tags");
    public static final String TYPE = getString("ro.build.type");
    public static final String USER = getString("ro.build.user");
    public static final long TIME = Long.parseLong(Device.property("ro.build.date.utc")) * 1000;

    public static final String[] SUPPORTED_ABIS = getList("ro.product.cpu.abilist");
    public static final String[] SUPPORTED_32_BIT_ABIS = getList("ro.product.cpu.abilist32");
    public static final String[] SUPPORTED_64_BIT_ABIS = getList("ro.product.cpu.abilist64");
    public static final String CPU_ABI = ownAbi(0);
    public static final String CPU_ABI2 = ownAbi(1);

    /** Apps have been told neither since Android 8. */
    public static final String RADIO = getString("no.such.thing");
    public static final String SERIAL = getString("no.such.thing");

    public static class VERSION {
        public static final String BASE_OS = Device.property("ro.build.version.base_os");
        public static final String CODENAME = getString("ro.build.version.codename");
        public static final String INCREMENTAL = getString("ro.build.version.incremental");
        public static final int PREVIEW_SDK_INT = Integer.parseInt(getString("ro.build.version.preview_sdk"));
        public static final String RELEASE = getString("ro.build.version.release");
        public static final String RELEASE_OR_CODENAME = getString("ro.build.version.release_or_codename");
        public static final String RELEASE_OR_PREVIEW_DISPLAY = getString("ro.build.version.release_or_preview_display");
        public static final String SDK = getString("ro.build.version.sdk");
        public static final int SDK_INT = Integer.parseInt(SDK);
        public static final String SECURITY_PATCH = Device.property("ro.build.version.security_patch");
        public static final int MEDIA_PERFORMANCE_CLASS = SystemProperties.getInt("ro.odm.build.media_performance_class", 0);
    }

    public static class VERSION_CODES {
        public static final int BASE = 1;
        public static final int BASE_1_1 = 2;
        public static final int CUPCAKE = 3;
        public static final int DONUT = 4;
        public static final int ECLAIR = 5;
        public static final int ECLAIR_0_1 = 6;
        public static final int ECLAIR_MR1 = 7;
        public static final int FROYO = 8;
        public static final int GINGERBREAD = 9;
        public static final int GINGERBREAD_MR1 = 10;
        public static final int HONEYCOMB = 11;
        public static final int HONEYCOMB_MR1 = 12;
        public static final int HONEYCOMB_MR2 = 13;
        public static final int ICE_CREAM_SANDWICH = 14;
        public static final int ICE_CREAM_SANDWICH_MR1 = 15;
        public static final int JELLY_BEAN = 16;
        public static final int JELLY_BEAN_MR1 = 17;
        public static final int JELLY_BEAN_MR2 = 18;
        public static final int KITKAT = 19;
        public static final int KITKAT_WATCH = 20;
        public static final int LOLLIPOP = 21;
        public static final int LOLLIPOP_MR1 = 22;
        public static final int M = 23;
        public static final int N = 24;
        public static final int N_MR1 = 25;
        public static final int O = 26;
        public static final int O_MR1 = 27;
        public static final int P = 28;
        public static final int Q = 29;
        public static final int R = 30;
        public static final int S = 31;
        public static final int S_V2 = 32;
        public static final int TIRAMISU = 33;
        public static final int UPSIDE_DOWN_CAKE = 34;
        public static final int CUR_DEVELOPMENT = 10000;
    }

    public static String getRadioVersion() {
        String version = SystemProperties.get("gsm.version.baseband");
        return version.isEmpty() ? null : version;
    }

    /** It needs a permission that only the system's apps get. */
    public static String getSerial() {
        throw new SecurityException("getSerial: The uid does not meet the requirements to access device identifiers.");
    }

    private static String getString(String property) {
        String value = Device.property(property);
        return value == null || value.isEmpty() ? UNKNOWN : value;
    }

    private static String[] getList(String property) {
        String value = Device.property(property);
        return value.isEmpty() ? new String[0] : value.split(",");
    }

    private static String ownAbi(int index) {
        String[] own = SUPPORTED_64_BIT_ABIS.length > 0 ? SUPPORTED_64_BIT_ABIS : SUPPORTED_32_BIT_ABIS;
        return index < own.length ? own[index] : "";
    }
}
