package android.view;

/** A member of {@code WindowInsets}, which needs a screen and is not here. */
public final class WindowInsets$Type {
    private WindowInsets$Type() {}

    public static int statusBars() {
        return 1;
    }

    public static int navigationBars() {
        return 1 << 1;
    }

    public static int captionBar() {
        return 1 << 2;
    }

    public static int ime() {
        return 1 << 3;
    }

    public static int systemGestures() {
        return 1 << 4;
    }

    public static int mandatorySystemGestures() {
        return 1 << 5;
    }

    public static int tappableElement() {
        return 1 << 6;
    }

    public static int displayCutout() {
        return 1 << 7;
    }

    public static int systemOverlays() {
        return 1 << 9;
    }

    public static int systemBars() {
        return statusBars() | navigationBars() | captionBar() | systemOverlays();
    }
}
