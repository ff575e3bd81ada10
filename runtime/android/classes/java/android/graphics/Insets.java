package android.graphics;

import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.framework.Creators;

public final class Insets implements Parcelable {
    public static final Insets NONE = new Insets(0, 0, 0, 0);
    public static final Creator<Insets> CREATOR =
            Creators.of(in -> of(Rect.CREATOR.createFromParcel(in)), Insets[]::new);

    public final int left;
    public final int top;
    public final int right;
    public final int bottom;

    private Insets(int left, int top, int right, int bottom) {
        this.left = left;
        this.top = top;
        this.right = right;
        this.bottom = bottom;
    }

    public static Insets of(int left, int top, int right, int bottom) {
        return (left | top | right | bottom) == 0 ? NONE : new Insets(left, top, right, bottom);
    }

    public static Insets of(Rect edges) {
        return edges == null ? NONE : of(edges.left, edges.top, edges.right, edges.bottom);
    }

    public static Insets add(Insets a, Insets b) {
        return of(a.left + b.left, a.top + b.top, a.right + b.right, a.bottom + b.bottom);
    }

    public static Insets subtract(Insets a, Insets b) {
        return of(a.left - b.left, a.top - b.top, a.right - b.right, a.bottom - b.bottom);
    }

    public static Insets max(Insets a, Insets b) {
        return of(Math.max(a.left, b.left), Math.max(a.top, b.top), Math.max(a.right, b.right),
                Math.max(a.bottom, b.bottom));
    }

    public static Insets min(Insets a, Insets b) {
        return subtract(add(a, b), max(a, b));
    }

    private Rect edges() {
        return new Rect(left, top, right, bottom);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Insets insets && edges().equals(insets.edges());
    }

    @Override
    public int hashCode() {
        return edges().hashCode();
    }

    @Override
    public String toString() {
        return "Insets{left=" + left + ", top=" + top + ", right=" + right + ", bottom=" + bottom + "}";
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        edges().writeToParcel(out, flags);
    }
}
