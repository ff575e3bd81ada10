package sun.java2d.loops;

import java.awt.geom.PathIterator;
import sun.java2d.SunGraphics2D;
import sun.java2d.SurfaceData;
import sun.java2d.pipe.ShapeSpanIterator;

/** Turned rectangles and wide lines, which the JDK places differently if it has no such loops. */
final class Parallelograms {
    private Parallelograms() {}

    static final class Fill extends FillParallelogram {
        Fill() {
            super(SurfaceType.AnyColor, CompositeType.SrcNoEa, SurfaceType.Any);
        }

        @Override
        public void FillParallelogram(SunGraphics2D graphics, SurfaceData to, double x, double y, double dx1, double dy1, double dx2, double dy2) {
            ShapeSpanIterator spans = within(graphics);
            add(spans, x, y, dx1, dy1, dx2, dy2, 0, 0);
            graphics.loops.fillSpansLoop.FillSpans(graphics, to, spans);
        }
    }

    static final class Outline extends DrawParallelogram {
        Outline() {
            super(SurfaceType.AnyColor, CompositeType.SrcNoEa, SurfaceType.Any);
        }

        /** The line's widths are fractions of the two sides. */
        @Override
        public void DrawParallelogram(SunGraphics2D graphics, SurfaceData to, double x, double y, double dx1, double dy1, double dx2,
                double dy2, double width1, double width2) {
            ShapeSpanIterator spans = within(graphics);
            add(spans, x, y, dx1, dy1, dx2, dy2, width1 / 2, width2 / 2);
            if (width1 < 1 && width2 < 1) {
                add(spans, x, y, dx1, dy1, dx2, dy2, -width1 / 2, -width2 / 2);
            }
            graphics.loops.fillSpansLoop.FillSpans(graphics, to, spans);
        }
    }

    private static ShapeSpanIterator within(SunGraphics2D graphics) {
        ShapeSpanIterator spans = new ShapeSpanIterator(false);
        spans.setOutputArea(graphics.getCompClip());
        spans.setRule(PathIterator.WIND_EVEN_ODD);
        return spans;
    }

    /** Adds one that has a corner and two sides, grown at each end by those fractions of them. */
    private static void add(ShapeSpanIterator spans, double x, double y, double dx1, double dy1, double dx2, double dy2, double grow1, double grow2) {
        for (int corner = 0; corner < 4; corner++) {
            double along1 = corner == 1 || corner == 2 ? 1 + grow1 : -grow1, along2 = corner >= 2 ? 1 + grow2 : -grow2;
            float[] point = {(float) (x + along1 * dx1 + along2 * dx2), (float) (y + along1 * dy1 + along2 * dy2)};
            spans.addSegment(corner == 0 ? PathIterator.SEG_MOVETO : PathIterator.SEG_LINETO, point);
        }
    }
}
