package android.util;

import java.util.Objects;

public final class Size {
    private final int width;
    private final int height;

    public Size(int width, int height) {
        this.width = width;
        this.height = height;
    }

    public static Size parseSize(String text) {
        Objects.requireNonNull(text, "string must not be null");
        int mark = text.indexOf(text.contains("*") ? '*' : 'x');
        try {
            return new Size(Integer.parseInt(text.substring(0, Math.max(mark, 0))),
                    Integer.parseInt(text.substring(mark + 1)));
        } catch (NumberFormatException malformed) {
            throw new NumberFormatException("Invalid Size: \"" + text + "\"");
        }
    }

    public int getWidth() {
        return width;
    }

    public int getHeight() {
        return height;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Size size && width == size.width && height == size.height;
    }

    @Override
    public int hashCode() {
        return height ^ Integer.rotateLeft(width, 16);
    }

    @Override
    public String toString() {
        return width + "x" + height;
    }
}
