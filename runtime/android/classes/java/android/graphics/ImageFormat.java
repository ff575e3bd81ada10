package android.graphics;

public class ImageFormat {
    public static final int UNKNOWN = 0;
    public static final int RGB_565 = 4;
    public static final int YV12 = 0x32315659;
    public static final int Y8 = 0x20203859;
    public static final int YCBCR_P010 = 0x36;
    public static final int NV16 = 0x10;
    public static final int NV21 = 0x11;
    public static final int YUY2 = 0x14;
    public static final int JPEG = 0x100;
    public static final int DEPTH_JPEG = 0x69656963;
    public static final int JPEG_R = 0x1005;
    public static final int YUV_420_888 = 0x23;
    public static final int YUV_422_888 = 0x27;
    public static final int YUV_444_888 = 0x28;
    public static final int FLEX_RGB_888 = 0x29;
    public static final int FLEX_RGBA_8888 = 0x2a;
    public static final int RAW_SENSOR = 0x20;
    public static final int RAW_PRIVATE = 0x24;
    public static final int RAW10 = 0x25;
    public static final int RAW12 = 0x26;
    public static final int DEPTH16 = 0x44363159;
    public static final int DEPTH_POINT_CLOUD = 0x101;
    public static final int PRIVATE = 0x22;
    public static final int HEIC = 0x48454946;

    // These are not in the SDK.
    private static final int Y16 = 0x20363159;
    private static final int RAW_DEPTH = 0x1002;
    private static final int RAW_DEPTH10 = 0x1003;

    /** -1 if it varies, or the format is unknown. */
    public static int getBitsPerPixel(int format) {
        return switch (format) {
            case Y8 -> 8;
            case RAW10, RAW_DEPTH10 -> 10;
            case NV21, RAW12, YUV_420_888, YV12 -> 12;
            case DEPTH16, NV16, RAW_DEPTH, RAW_SENSOR, RGB_565, Y16, YUV_422_888, YUY2 -> 16;
            case FLEX_RGB_888, YCBCR_P010, YUV_444_888 -> 24;
            case FLEX_RGBA_8888 -> 32;
            default -> -1;
        };
    }
}
