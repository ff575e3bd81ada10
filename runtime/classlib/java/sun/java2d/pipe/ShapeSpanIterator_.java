package sun.java2d.pipe;

import dalvik.run.Define;
import java.awt.geom.PathIterator;

class ShapeSpanIterator_ {
    @Define private ShapeSpans spans;

    private void setNormalize(boolean snaps) {
        spans = new ShapeSpans(snaps);
    }

    public void setRule(int rule) {
        spans.setRule(rule);
    }

    public void setOutputAreaXYXY(int left, int top, int right, int bottom) {
        spans.limitTo(left, top, right, bottom);
    }

    public void intersectClipBox(int left, int top, int right, int bottom) {
        spans.limitTo(left, top, right, bottom);
    }

    public void addSegment(int type, float[] points) {
        spans.add(type, points.clone());
    }

    public void moveTo(float x, float y) {
        spans.add(PathIterator.SEG_MOVETO, x, y);
    }

    public void lineTo(float x, float y) {
        spans.add(PathIterator.SEG_LINETO, x, y);
    }

    public void quadTo(float x1, float y1, float x2, float y2) {
        spans.add(PathIterator.SEG_QUADTO, x1, y1, x2, y2);
    }

    public void curveTo(float x1, float y1, float x2, float y2, float x3, float y3) {
        spans.add(PathIterator.SEG_CUBICTO, x1, y1, x2, y2, x3, y3);
    }

    public void closePath() {
        spans.add(PathIterator.SEG_CLOSE);
    }

    public void appendPoly(int[] xs, int[] ys, int count, int offsetX, int offsetY) {
        spans.setRule(PathIterator.WIND_EVEN_ODD);
        for (int point = 0; point < count; point++) {
            spans.add(point == 0 ? PathIterator.SEG_MOVETO : PathIterator.SEG_LINETO, (float) xs[point] + offsetX, (float) ys[point] + offsetY);
        }
    }

    public void pathDone() {}

    public void getPathBox(int[] box) {
        spans.bounds(box);
    }

    public boolean nextSpan(int[] box) {
        return spans.next(box);
    }

    public void skipDownTo(int y) {
        spans.limitTo(Integer.MIN_VALUE, y, Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    public void dispose() {}
}
