package android.graphics;

/** A member of {@code Path}, which draws and is not here. */
public enum Path$Direction {
    CW, CCW
}
