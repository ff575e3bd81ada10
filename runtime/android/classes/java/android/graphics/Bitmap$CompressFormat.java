package android.graphics;

/** A member of {@code Bitmap}, which draws and is not here. */
public enum Bitmap$CompressFormat {
    JPEG, PNG, WEBP, WEBP_LOSSY, WEBP_LOSSLESS
}
