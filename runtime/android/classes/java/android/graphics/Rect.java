package android.graphics;

import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.framework.Creators;
import java.util.Arrays;

/** The left and top edges are inside it, and the right and bottom are not. */
public final class Rect implements Parcelable {
    public static final Creator<Rect> CREATOR =
            Creators.of(in -> new Rect(in.readInt(), in.readInt(), in.readInt(), in.readInt()), Rect[]::new);

    public int left;
    public int top;
    public int right;
    public int bottom;

    public Rect() {}

    public Rect(int left, int top, int right, int bottom) {
        set(left, top, right, bottom);
    }

    public Rect(Rect other) {
        if (other != null) {
            set(other);
        }
    }

    public void set(int left, int top, int right, int bottom) {
        this.left = left;
        this.top = top;
        this.right = right;
        this.bottom = bottom;
    }

    public void set(Rect other) {
        set(other.left, other.top, other.right, other.bottom);
    }

    public void setEmpty() {
        set(0, 0, 0, 0);
    }

    public boolean isEmpty() {
        return left >= right || top >= bottom;
    }

    public int width() {
        return right - left;
    }

    public int height() {
        return bottom - top;
    }

    public int centerX() {
        return (left + right) >> 1;
    }

    public int centerY() {
        return (top + bottom) >> 1;
    }

    public float exactCenterX() {
        return (left + right) * 0.5f;
    }

    public float exactCenterY() {
        return (top + bottom) * 0.5f;
    }

    public void offset(int dx, int dy) {
        set(left + dx, top + dy, right + dx, bottom + dy);
    }

    public void offsetTo(int x, int y) {
        offset(x - left, y - top);
    }

    public void inset(int dx, int dy) {
        inset(dx, dy, dx, dy);
    }

    public void inset(Insets by) {
        inset(by.left, by.top, by.right, by.bottom);
    }

    public void inset(int l, int t, int r, int b) {
        set(left + l, top + t, right - r, bottom - b);
    }

    public boolean contains(int x, int y) {
        return x >= left && x < right && y >= top && y < bottom;
    }

    public boolean contains(int l, int t, int r, int b) {
        return !isEmpty() && left <= l && top <= t && right >= r && bottom >= b;
    }

    public boolean contains(Rect other) {
        return contains(other.left, other.top, other.right, other.bottom);
    }

    public boolean intersects(int l, int t, int r, int b) {
        return left < r && l < right && top < b && t < bottom;
    }

    public static boolean intersects(Rect a, Rect b) {
        return a.intersects(b.left, b.top, b.right, b.bottom);
    }

    public boolean intersect(int l, int t, int r, int b) {
        boolean meets = intersects(l, t, r, b);
        if (meets) {
            set(Math.max(left, l), Math.max(top, t), Math.min(right, r), Math.min(bottom, b));
        }
        return meets;
    }

    public boolean intersect(Rect other) {
        return intersect(other.left, other.top, other.right, other.bottom);
    }

    public boolean setIntersect(Rect a, Rect b) {
        Rect common = new Rect(a);
        boolean meets = common.intersect(b);
        if (meets) {
            set(common);
        }
        return meets;
    }

    public void union(int l, int t, int r, int b) {
        if (l >= r || t >= b) {
            return;
        }
        if (isEmpty()) {
            set(l, t, r, b);
        } else {
            set(Math.min(left, l), Math.min(top, t), Math.max(right, r), Math.max(bottom, b));
        }
    }

    public void union(Rect other) {
        union(other.left, other.top, other.right, other.bottom);
    }

    public void union(int x, int y) {
        if (x < left) {
            left = x;
        } else if (x > right) {
            right = x;
        }
        if (y < top) {
            top = y;
        } else if (y > bottom) {
            bottom = y;
        }
    }

    public void sort() {
        set(Math.min(left, right), Math.min(top, bottom), Math.max(left, right), Math.max(top, bottom));
    }

    public String flattenToString() {
        return left + " " + top + " " + right + " " + bottom;
    }

    public static Rect unflattenFromString(String text) {
        if (text == null || !text.matches("-?[0-9]+( -?[0-9]+){3}")) {
            return null;
        }
        int[] edges = Arrays.stream(text.split(" ")).mapToInt(Integer::parseInt).toArray();
        return new Rect(edges[0], edges[1], edges[2], edges[3]);
    }

    public String toShortString() {
        return "[" + left + "," + top + "][" + right + "," + bottom + "]";
    }

    @Override
    public String toString() {
        return "Rect(" + left + ", " + top + " - " + right + ", " + bottom + ")";
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Rect r && left == r.left && top == r.top && right == r.right && bottom == r.bottom;
    }

    @Override
    public int hashCode() {
        return 31 * (31 * (31 * left + top) + right) + bottom;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeInt(left);
        out.writeInt(top);
        out.writeInt(right);
        out.writeInt(bottom);
    }

    public void readFromParcel(Parcel in) {
        set(CREATOR.createFromParcel(in));
    }
}
