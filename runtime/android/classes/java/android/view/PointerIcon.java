package android.view;

import android.content.Context;

/** The system's icons, by type. None is drawn. */
public final class PointerIcon {
    private final int type;

    private PointerIcon(int type) {
        this.type = type;
    }

    public static PointerIcon getSystemIcon(Context context, int type) {
        if (context == null) {
            throw new IllegalArgumentException("context must not be null");
        }
        return new PointerIcon(type);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PointerIcon icon && type == icon.type;
    }

    @Override
    public int hashCode() {
        return type;
    }
}
