package android.util;

import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.framework.Creators;
import java.util.Objects;

public final class SizeF implements Parcelable {
    public static final Creator<SizeF> CREATOR =
            Creators.of(in -> new SizeF(in.readFloat(), in.readFloat()), SizeF[]::new);

    private final float width;
    private final float height;

    public SizeF(float width, float height) {
        this.width = finite(width, "width");
        this.height = finite(height, "height");
    }

    private static float finite(float value, String name) {
        if (!Float.isFinite(value)) {
            throw new IllegalArgumentException(name + " must not be " + (Float.isNaN(value) ? "NaN" : "infinite"));
        }
        return value;
    }

    public static SizeF parseSizeF(String text) {
        Objects.requireNonNull(text, "string must not be null");
        int mark = text.indexOf(text.contains("*") ? '*' : 'x');
        try {
            return new SizeF(Float.parseFloat(text.substring(0, Math.max(mark, 0))),
                    Float.parseFloat(text.substring(mark + 1)));
        } catch (IllegalArgumentException malformed) {
            throw new NumberFormatException("Invalid SizeF: \"" + text + "\"");
        }
    }

    public float getWidth() {
        return width;
    }

    public float getHeight() {
        return height;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof SizeF size && width == size.width && height == size.height;
    }

    @Override
    public int hashCode() {
        return Float.hashCode(width) ^ Float.hashCode(height);
    }

    @Override
    public String toString() {
        return width + "x" + height;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeFloat(width);
        out.writeFloat(height);
    }
}
