package android.graphics;

/** A member of {@code Shader}, which draws and is not here. */
public enum Shader$TileMode {
    CLAMP, REPEAT, MIRROR, DECAL
}
