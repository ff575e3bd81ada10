package android.graphics;

import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.framework.Creators;

public class PointF implements Parcelable {
    public static final Creator<PointF> CREATOR =
            Creators.of(in -> new PointF(in.readFloat(), in.readFloat()), PointF[]::new);

    public float x;
    public float y;

    public PointF() {}

    public PointF(float x, float y) {
        set(x, y);
    }

    public PointF(Point other) {
        set(other.x, other.y);
    }

    public PointF(PointF other) {
        set(other);
    }

    public final void set(float x, float y) {
        this.x = x;
        this.y = y;
    }

    public final void set(PointF other) {
        set(other.x, other.y);
    }

    public final void negate() {
        set(-x, -y);
    }

    public final void offset(float dx, float dy) {
        set(x + dx, y + dy);
    }

    public final float length() {
        return length(x, y);
    }

    public static float length(float x, float y) {
        return (float) Math.hypot(x, y);
    }

    public final boolean equals(float otherX, float otherY) {
        return x == otherX && y == otherY;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof PointF it && getClass() == it.getClass() && Float.compare(x, it.x) == 0
                && Float.compare(y, it.y) == 0;
    }

    /** The two zeros hash alike. */
    static int hash(float... values) {
        int hash = 0;
        for (float value : values) {
            hash = 31 * hash + Float.hashCode(value + 0f);
        }
        return hash;
    }

    @Override
    public int hashCode() {
        return hash(x, y);
    }

    @Override
    public String toString() {
        return "PointF(" + x + ", " + y + ")";
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeFloat(x);
        out.writeFloat(y);
    }

    public void readFromParcel(Parcel in) {
        set(in.readFloat(), in.readFloat());
    }
}
