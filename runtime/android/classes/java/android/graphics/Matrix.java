package android.graphics;

import java.util.Arrays;

/** Three rows of three. Results may differ from a device's in their last bit. */
public class Matrix {
    public static final int MSCALE_X = 0;
    public static final int MSKEW_X = 1;
    public static final int MTRANS_X = 2;
    public static final int MSKEW_Y = 3;
    public static final int MSCALE_Y = 4;
    public static final int MTRANS_Y = 5;
    public static final int MPERSP_0 = 6;
    public static final int MPERSP_1 = 7;
    public static final int MPERSP_2 = 8;
    public static final Matrix IDENTITY_MATRIX = new Matrix();

    private static final float NEARLY_ZERO = 1f / (1 << 16);

    public enum ScaleToFit {
        FILL, START, CENTER, END
    }

    /** Never changed in place. */
    private float[] values = affine(1, 0, 0, 1, 0, 0);

    public Matrix() {}

    public Matrix(Matrix other) {
        if (other != null) {
            values = other.values;
        }
    }

    /** A linear map that leaves the pivot where it is. */
    private static float[] affine(float xx, float xy, float yx, float yy, float pivotX, float pivotY) {
        return new float[] {xx, xy, (1 - xx) * pivotX - xy * pivotY + 0f, yx, yy, (1 - yy) * pivotY - yx * pivotX + 0f,
                0, 0, 1};
    }

    private static float[] translation(float dx, float dy) {
        return new float[] {1, 0, dx, 0, 1, dy, 0, 0, 1};
    }

    private static float[] rotation(float degrees, float pivotX, float pivotY) {
        float radians = degrees * ((float) Math.PI / 180);
        float sin = snapped(Math.sin(radians));
        float cos = snapped(Math.cos(radians));
        return affine(cos, -sin, sin, cos, pivotX, pivotY);
    }

    private static float snapped(double value) {
        return Math.abs(value) <= NEARLY_ZERO ? 0 : (float) value;
    }

    private boolean multiply(float[] left, float[] right) {
        values = new float[9];
        for (int i = 0; i < 9; i++) {
            double sum = 0;
            for (int k = 0; k < 3; k++) {
                sum += (double) left[i / 3 * 3 + k] * right[3 * k + i % 3];
            }
            values[i] = (float) sum;
        }
        return true;
    }

    public void getValues(float[] into) {
        System.arraycopy(values, 0, into, 0, 9);
    }

    public void setValues(float[] from) {
        if (from.length < 9) {
            throw new ArrayIndexOutOfBoundsException();
        }
        values = Arrays.copyOf(from, 9);
    }

    public void set(Matrix other) {
        values = new Matrix(other).values;
    }

    public void reset() {
        set(null);
    }

    public boolean isIdentity() {
        return equals(new Matrix());
    }

    public boolean isAffine() {
        return values[MPERSP_0] == 0 && values[MPERSP_1] == 0 && values[MPERSP_2] == 1;
    }

    public boolean rectStaysRect() {
        boolean scales = values[MSCALE_X] != 0;
        return isAffine() && scales == (values[MSCALE_Y] != 0) && scales == (values[MSKEW_X] == 0)
                && scales == (values[MSKEW_Y] == 0);
    }

    public void setTranslate(float dx, float dy) {
        values = translation(dx, dy);
    }

    public void setScale(float sx, float sy) {
        setScale(sx, sy, 0, 0);
    }

    public void setScale(float sx, float sy, float px, float py) {
        values = affine(sx, 0, 0, sy, px, py);
    }

    public void setRotate(float degrees) {
        setRotate(degrees, 0, 0);
    }

    public void setRotate(float degrees, float px, float py) {
        values = rotation(degrees, px, py);
    }

    public void setSinCos(float sin, float cos) {
        setSinCos(sin, cos, 0, 0);
    }

    public void setSinCos(float sin, float cos, float px, float py) {
        values = affine(cos, -sin, sin, cos, px, py);
    }

    public void setSkew(float kx, float ky) {
        setSkew(kx, ky, 0, 0);
    }

    public void setSkew(float kx, float ky, float px, float py) {
        values = affine(1, kx, ky, 1, px, py);
    }

    public boolean setConcat(Matrix left, Matrix right) {
        return multiply(left.values, right.values);
    }

    public boolean preConcat(Matrix other) {
        return setConcat(this, other);
    }

    public boolean preTranslate(float dx, float dy) {
        return multiply(values, translation(dx, dy));
    }

    public boolean preScale(float sx, float sy) {
        return preScale(sx, sy, 0, 0);
    }

    public boolean preScale(float sx, float sy, float px, float py) {
        return multiply(values, affine(sx, 0, 0, sy, px, py));
    }

    public boolean preRotate(float degrees) {
        return preRotate(degrees, 0, 0);
    }

    public boolean preRotate(float degrees, float px, float py) {
        return multiply(values, rotation(degrees, px, py));
    }

    public boolean preSkew(float kx, float ky) {
        return preSkew(kx, ky, 0, 0);
    }

    public boolean preSkew(float kx, float ky, float px, float py) {
        return multiply(values, affine(1, kx, ky, 1, px, py));
    }

    public boolean postConcat(Matrix other) {
        return setConcat(other, this);
    }

    public boolean postTranslate(float dx, float dy) {
        return multiply(translation(dx, dy), values);
    }

    public boolean postScale(float sx, float sy) {
        return postScale(sx, sy, 0, 0);
    }

    public boolean postScale(float sx, float sy, float px, float py) {
        return multiply(affine(sx, 0, 0, sy, px, py), values);
    }

    public boolean postRotate(float degrees) {
        return postRotate(degrees, 0, 0);
    }

    public boolean postRotate(float degrees, float px, float py) {
        return multiply(rotation(degrees, px, py), values);
    }

    public boolean postSkew(float kx, float ky) {
        return postSkew(kx, ky, 0, 0);
    }

    public boolean postSkew(float kx, float ky, float px, float py) {
        return multiply(affine(1, kx, ky, 1, px, py), values);
    }

    public boolean setRectToRect(RectF from, RectF to, ScaleToFit fit) {
        if (from.isEmpty()) {
            reset();
            return false;
        }
        if (to.isEmpty()) {
            setScale(0, 0);
            return true;
        }
        float sx = to.width() / from.width();
        float sy = to.height() / from.height();
        if (fit != ScaleToFit.FILL) {
            sx = Math.min(sx, sy);
            sy = sx;
        }
        float share = fit == ScaleToFit.CENTER ? 0.5f : fit == ScaleToFit.END ? 1 : 0;
        setScale(sx, sy);
        return postTranslate(to.left - from.left * sx + share * (to.width() - from.width() * sx),
                to.top - from.top * sy + share * (to.height() - from.height() * sy));
    }

    private double cofactor(int row, int column) {
        int a = (row + 1) % 3 * 3;
        int b = (row + 2) % 3 * 3;
        int c = (column + 1) % 3;
        int d = (column + 2) % 3;
        return (double) values[a + c] * values[b + d] - (double) values[a + d] * values[b + c];
    }

    public boolean invert(Matrix into) {
        double determinant = values[0] * cofactor(0, 0) + values[1] * cofactor(0, 1) + values[2] * cofactor(0, 2);
        float[] inverse = new float[9];
        for (int i = 0; i < 9; i++) {
            inverse[i] = (float) (cofactor(i % 3, i / 3) / determinant) + 0f;
            if (!Float.isFinite(inverse[i])) {
                return false;
            }
        }
        into.values = inverse;
        return true;
    }

    private void map(float[] into, int at, float[] from, int start, int count, boolean areVectors) {
        if (count < 0 || start + 2 * count > from.length || at + 2 * count > into.length || (start | at) < 0) {
            throw new ArrayIndexOutOfBoundsException();
        }
        float[] given = Arrays.copyOfRange(from, start, start + 2 * count);
        for (int i = 0; i < given.length; i++) {
            float x = given[i & ~1];
            float y = given[i | 1];
            int row = i % 2 * 3;
            float linear = values[row] * x + values[row + 1] * y;
            float moved = (linear + values[row + 2]) / (values[MPERSP_0] * x + values[MPERSP_1] * y + values[MPERSP_2]);
            into[at + i] = !areVectors ? moved : isAffine() ? linear : moved - values[row + 2] / values[MPERSP_2];
        }
    }

    private static int pairs(float[] into, float[] from) {
        if (into.length != from.length) {
            throw new ArrayIndexOutOfBoundsException();
        }
        return from.length / 2;
    }

    public void mapPoints(float[] into, int at, float[] from, int start, int count) {
        map(into, at, from, start, count, false);
    }

    public void mapPoints(float[] into, float[] from) {
        mapPoints(into, 0, from, 0, pairs(into, from));
    }

    public void mapPoints(float[] points) {
        mapPoints(points, points);
    }

    public void mapVectors(float[] into, int at, float[] from, int start, int count) {
        map(into, at, from, start, count, true);
    }

    public void mapVectors(float[] into, float[] from) {
        mapVectors(into, 0, from, 0, pairs(into, from));
    }

    public void mapVectors(float[] vectors) {
        mapVectors(vectors, vectors);
    }

    public boolean mapRect(RectF rect) {
        return mapRect(rect, rect);
    }

    public boolean mapRect(RectF into, RectF from) {
        float[] corners = {from.left, from.top, from.right, from.top, from.right, from.bottom, from.left, from.bottom};
        mapPoints(corners);
        into.set(corners[0], corners[1], corners[0], corners[1]);
        for (int i = 2; i < corners.length; i += 2) {
            into.union(corners[i], corners[i + 1]);
        }
        return rectStaysRect();
    }

    public float mapRadius(float radius) {
        float[] axes = {radius, 0, 0, radius};
        mapVectors(axes);
        return (float) Math.sqrt(PointF.length(axes[0], axes[1]) * PointF.length(axes[2], axes[3]));
    }

    @Override
    public boolean equals(Object other) {
        boolean isSame = other instanceof Matrix;
        for (int i = 0; isSame && i < 9; i++) {
            isSame = values[i] == ((Matrix) other).values[i];
        }
        return isSame;
    }

    /** Android's, which is the same for all. */
    @Override
    public int hashCode() {
        return 44;
    }

    public String toShortString() {
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < 9; row += 3) {
            text.append(Arrays.toString(Arrays.copyOfRange(values, row, row + 3)));
        }
        return text.toString();
    }

    @Override
    public String toString() {
        return "Matrix{" + toShortString() + "}";
    }
}
