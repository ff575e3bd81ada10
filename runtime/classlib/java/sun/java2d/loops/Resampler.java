package sun.java2d.loops;

import java.awt.Composite;
import java.awt.Rectangle;
import java.awt.geom.AffineTransform;
import java.awt.image.AffineTransformOp;
import java.util.Arrays;
import sun.java2d.SurfaceData;
import sun.java2d.pipe.Region;

/**
 * Scales or turns an image. Since no blit is native, the JDK always asks for this in a new premultiplied image, with
 * the part of each row that the source covers.
 */
final class Resampler extends TransformHelper {
    Resampler() {
        super(SurfaceType.Any);
    }

    @Override
    public void Transform(MaskBlit unused, SurfaceData from, SurfaceData to, Composite composite, Region clip, AffineTransform inverse,
            int interpolation, int fromLeft, int fromTop, int fromRight, int fromBottom, int left, int top, int right, int bottom,
            int[] edges, int offsetX, int offsetY) {
        Rectangle area = from.getBounds().intersection(new Rectangle(fromLeft, fromTop, fromRight - fromLeft, fromBottom - fromTop));
        Source source = new Source(new Pixels(from), area);
        Pixels target = new Pixels(to);
        int[] row = new int[right - left];
        double[] point = new double[2];
        edges[0] = top;
        edges[1] = bottom;
        for (int y = top; y < bottom; y++) {
            int first = right, end = left;
            for (int x = left; x < right; x++) {
                point[0] = x + offsetX + 0.5;
                point[1] = y + offsetY + 0.5;
                inverse.transform(point, 0, point, 0, 1);
                double u = point[0] + fromLeft - area.x, v = point[1] + fromTop - area.y;
                if (u >= 0 && u < area.width && v >= 0 && v < area.height) {
                    row[x - left] = source.sample(u, v, interpolation);
                    first = Math.min(first, x);
                    end = x + 1;
                }
            }
            target.write(left, y, row.length, row, null);
            edges[2 + 2 * (y - top)] = Math.min(first, end);
            edges[3 + 2 * (y - top)] = end;
        }
    }

    /** Premultiplied pixels, which go on past each edge as they are at it. */
    private static final class Source {
        private final Pixels pixels;
        private final Rectangle area;
        private final int[][] rows;
        private final double[] sums = new double[4];

        Source(Pixels pixels, Rectangle area) {
            this.pixels = pixels;
            this.area = area;
            rows = new int[Math.max(0, area.height)][];
        }

        private int at(int x, int y) {
            y = Math.max(0, Math.min(area.height - 1, y));
            if (rows[y] == null) {
                int[] row = rows[y] = new int[area.width];
                pixels.read(area.x, area.y + y, area.width, row);
                for (int at = 0; !pixels.isPremultiplied && at < row.length; at++) {
                    row[at] = Blend.withAlpha(row[at], row[at] >>> 24);
                }
            }
            return rows[y][Math.max(0, Math.min(area.width - 1, x))];
        }

        int sample(double u, double v, int interpolation) {
            if (interpolation == AffineTransformOp.TYPE_NEAREST_NEIGHBOR) {
                return at((int) u, (int) v);
            }
            boolean isCubic = interpolation == AffineTransformOp.TYPE_BICUBIC;
            int reach = isCubic ? 2 : 1, baseX = (int) Math.floor(u - 0.5), baseY = (int) Math.floor(v - 0.5);
            Arrays.fill(sums, 0.5);
            for (int y = baseY - reach + 1; y <= baseY + reach; y++) {
                for (int x = baseX - reach + 1; x <= baseX + reach; x++) {
                    double weight = weight(Math.abs(u - 0.5 - x), isCubic) * weight(Math.abs(v - 0.5 - y), isCubic);
                    for (int channel = 0, pixel = at(x, y); channel < 4; channel++) {
                        sums[channel] += weight * (pixel >>> 8 * channel & Blend.FULL);
                    }
                }
            }
            int alpha = Math.max(0, Math.min(Blend.FULL, (int) sums[3])), result = alpha << 24;
            for (int channel = 0; channel < 3; channel++) {
                result |= Math.max(0, Math.min(alpha, (int) sums[channel])) << 8 * channel;
            }
            return result;
        }

        /** A triangle, or Catmull and Rom's cubic. */
        private static double weight(double distance, boolean isCubic) {
            if (!isCubic) {
                return 1 - distance;
            }
            double square = distance * distance;
            return distance <= 1 ? (1.5 * distance - 2.5) * square + 1 : (2.5 - 0.5 * distance) * square - 4 * distance + 2;
        }
    }
}
