package android.graphics;

/** A member of {@code Bitmap}, which draws and is not here. */
public enum Bitmap$Config {
    ALPHA_8, RGB_565, ARGB_4444, ARGB_8888, RGBA_F16, HARDWARE, RGBA_1010102
}
