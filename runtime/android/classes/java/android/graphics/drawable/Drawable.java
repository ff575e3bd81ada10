package android.graphics.drawable;

/** Only the joining of opacities, which obfuscators use to hide constants. Nothing is drawn. */
public abstract class Drawable {
    /** Unknown, translucent and transparent: the first that either has wins. */
    private static final int[] BY_PRECEDENCE = {0, -3, -2};
    private static final int OPAQUE = -1;

    public static int resolveOpacity(int first, int second) {
        for (int opacity : BY_PRECEDENCE) {
            if (first == opacity || second == opacity) {
                return opacity;
            }
        }
        return first == second ? first : OPAQUE;
    }
}
