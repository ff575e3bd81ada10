package android.graphics;

/** A member of {@code Paint}, which draws and is not here. */
public enum Paint$Style {
    FILL, STROKE, FILL_AND_STROKE
}
