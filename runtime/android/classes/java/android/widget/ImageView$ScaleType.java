package android.widget;

/** A member of {@code ImageView}, which needs a screen and is not here. */
public enum ImageView$ScaleType {
    MATRIX, FIT_XY, FIT_START, FIT_CENTER, FIT_END, CENTER, CENTER_CROP, CENTER_INSIDE
}
