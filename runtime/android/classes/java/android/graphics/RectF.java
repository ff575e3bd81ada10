package android.graphics;

import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.framework.Creators;

/** {@link Rect}, in floats. */
public class RectF implements Parcelable {
    public static final Creator<RectF> CREATOR =
            Creators.of(in -> new RectF(in.readFloat(), in.readFloat(), in.readFloat(), in.readFloat()), RectF[]::new);

    public float left;
    public float top;
    public float right;
    public float bottom;

    public RectF() {}

    public RectF(float left, float top, float right, float bottom) {
        place(left, top, right, bottom);
    }

    public RectF(RectF other) {
        if (other != null) {
            place(other.left, other.top, other.right, other.bottom);
        }
    }

    public RectF(Rect other) {
        if (other != null) {
            place(other.left, other.top, other.right, other.bottom);
        }
    }

    /** No subclass can override it. */
    private void place(float l, float t, float r, float b) {
        left = l;
        top = t;
        right = r;
        bottom = b;
    }

    public void set(float l, float t, float r, float b) {
        place(l, t, r, b);
    }

    public void set(RectF other) {
        place(other.left, other.top, other.right, other.bottom);
    }

    public void set(Rect other) {
        place(other.left, other.top, other.right, other.bottom);
    }

    public void setEmpty() {
        place(0, 0, 0, 0);
    }

    public final boolean isEmpty() {
        return left >= right || top >= bottom;
    }

    public final float width() {
        return right - left;
    }

    public final float height() {
        return bottom - top;
    }

    public final float centerX() {
        return (left + right) / 2;
    }

    public final float centerY() {
        return (top + bottom) / 2;
    }

    public void offset(float dx, float dy) {
        place(left + dx, top + dy, right + dx, bottom + dy);
    }

    public void offsetTo(float x, float y) {
        place(x, y, right + (x - left), bottom + (y - top));
    }

    public void inset(float dx, float dy) {
        place(left + dx, top + dy, right - dx, bottom - dy);
    }

    public boolean contains(float x, float y) {
        return x >= left && x < right && y >= top && y < bottom;
    }

    public boolean contains(float l, float t, float r, float b) {
        return !isEmpty() && left <= l && top <= t && right >= r && bottom >= b;
    }

    public boolean contains(RectF other) {
        return contains(other.left, other.top, other.right, other.bottom);
    }

    public boolean intersects(float l, float t, float r, float b) {
        return left < r && l < right && top < b && t < bottom;
    }

    public static boolean intersects(RectF a, RectF b) {
        return a.intersects(b.left, b.top, b.right, b.bottom);
    }

    public boolean intersect(float l, float t, float r, float b) {
        boolean meets = intersects(l, t, r, b);
        if (meets) {
            place(Math.max(left, l), Math.max(top, t), Math.min(right, r), Math.min(bottom, b));
        }
        return meets;
    }

    public boolean intersect(RectF other) {
        return intersect(other.left, other.top, other.right, other.bottom);
    }

    public boolean setIntersect(RectF a, RectF b) {
        RectF common = new RectF(a);
        boolean meets = common.intersect(b);
        if (meets) {
            set(common);
        }
        return meets;
    }

    public void union(float l, float t, float r, float b) {
        if (l >= r || t >= b) {
            return;
        }
        if (isEmpty()) {
            place(l, t, r, b);
        } else {
            place(Math.min(left, l), Math.min(top, t), Math.max(right, r), Math.max(bottom, b));
        }
    }

    public void union(RectF other) {
        union(other.left, other.top, other.right, other.bottom);
    }

    public void union(float x, float y) {
        place(Math.min(left, x), Math.min(top, y), x < left ? right : Math.max(right, x),
                y < top ? bottom : Math.max(bottom, y));
    }

    public void sort() {
        place(Math.min(left, right), Math.min(top, bottom), Math.max(left, right), Math.max(top, bottom));
    }

    public void round(Rect into) {
        into.set(Math.round(left), Math.round(top), Math.round(right), Math.round(bottom));
    }

    public void roundOut(Rect into) {
        into.set((int) Math.floor(left), (int) Math.floor(top), (int) Math.ceil(right), (int) Math.ceil(bottom));
    }

    public String toShortString() {
        return "[" + left + "," + top + "][" + right + "," + bottom + "]";
    }

    @Override
    public String toString() {
        return "RectF(" + left + ", " + top + ", " + right + ", " + bottom + ")";
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof RectF r && getClass() == r.getClass() && left == r.left && top == r.top
                && right == r.right && bottom == r.bottom;
    }

    @Override
    public int hashCode() {
        return PointF.hash(left, top, right, bottom);
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeFloat(left);
        out.writeFloat(top);
        out.writeFloat(right);
        out.writeFloat(bottom);
    }

    public void readFromParcel(Parcel in) {
        set(CREATOR.createFromParcel(in));
    }
}
