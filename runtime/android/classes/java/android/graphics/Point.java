package android.graphics;

import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.framework.Creators;

public class Point implements Parcelable {
    public static final Creator<Point> CREATOR = Creators.of(in -> new Point(in.readInt(), in.readInt()), Point[]::new);

    public int x;
    public int y;

    public Point() {}

    public Point(int x, int y) {
        this.x = x;
        this.y = y;
    }

    public Point(Point other) {
        this(other.x, other.y);
    }

    public void set(int x, int y) {
        this.x = x;
        this.y = y;
    }

    public final void negate() {
        set(-x, -y);
    }

    public final void offset(int dx, int dy) {
        set(x + dx, y + dy);
    }

    public final boolean equals(int otherX, int otherY) {
        return x == otherX && y == otherY;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Point point && getClass() == point.getClass() && equals(point.x, point.y);
    }

    @Override
    public int hashCode() {
        return 31 * x + y;
    }

    @Override
    public String toString() {
        return "Point(" + x + ", " + y + ")";
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeInt(x);
        out.writeInt(y);
    }

    public void readFromParcel(Parcel in) {
        set(in.readInt(), in.readInt());
    }
}
