package android.graphics;

/** A member of {@code Paint}, which draws and is not here. */
public enum Paint$Align {
    LEFT, CENTER, RIGHT
}
