package android.graphics;

/** A member of {@code Region}, which draws and is not here. */
public enum Region$Op {
    DIFFERENCE, INTERSECT, UNION, XOR, REVERSE_DIFFERENCE, REPLACE
}
