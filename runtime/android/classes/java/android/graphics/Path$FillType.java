package android.graphics;

/** A member of {@code Path}, which draws and is not here. */
public enum Path$FillType {
    WINDING, EVEN_ODD, INVERSE_WINDING, INVERSE_EVEN_ODD
}
