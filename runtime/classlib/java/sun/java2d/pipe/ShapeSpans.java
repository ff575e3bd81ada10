package sun.java2d.pipe;

import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The runs of pixels whose centres are inside a shape, row by row. */
final class ShapeSpans {
    /** How far, in pixels, the lines that stand for a curve may be from it. */
    private static final double FLATNESS = 1;

    private static final class Edge {
        final double x, y, slope;
        final int firstRow, endRow, winding;
        int column;

        Edge(double x0, double y0, double x1, double y1) {
            x = x0;
            y = y0;
            slope = (x1 - x0) / (y1 - y0);
            firstRow = firstPixelFrom(Math.min(y0, y1));
            endRow = firstPixelFrom(Math.max(y0, y1));
            winding = y1 > y0 ? 1 : -1;
        }
    }

    private final Path2D.Float path = new Path2D.Float();
    private final boolean snaps;
    private float shiftX, shiftY;
    private int left = Integer.MIN_VALUE, top = Integer.MIN_VALUE, right = Integer.MAX_VALUE, bottom = Integer.MAX_VALUE;

    /** The edges that start below the row, the highest first. Null until the first span is asked for. */
    private ArrayDeque<Edge> waiting;
    private final List<Edge> crossing = new ArrayList<>();
    private int row = Integer.MIN_VALUE, nextEdge;

    /** With {@code snaps}, end points move to a quarter past a pixel's corner, so that fills meet thin outlines. */
    ShapeSpans(boolean snaps) {
        this.snaps = snaps;
    }

    private static int firstPixelFrom(double coordinate) {
        return (int) Math.ceil(coordinate - 0.5);
    }

    void setRule(int rule) {
        path.setWindingRule(rule);
    }

    void limitTo(int left, int top, int right, int bottom) {
        this.left = Math.max(this.left, left);
        this.top = Math.max(this.top, top);
        this.right = Math.min(this.right, right);
        this.bottom = Math.min(this.bottom, bottom);
    }

    void add(int type, float... points) {
        if (snaps && type != PathIterator.SEG_CLOSE) {
            snap(type, points);
        }
        switch (type) {
            case PathIterator.SEG_MOVETO -> path.moveTo(points[0], points[1]);
            case PathIterator.SEG_LINETO -> path.lineTo(points[0], points[1]);
            case PathIterator.SEG_QUADTO -> path.quadTo(points[0], points[1], points[2], points[3]);
            case PathIterator.SEG_CUBICTO -> path.curveTo(points[0], points[1], points[2], points[3], points[4], points[5]);
            default -> path.closePath();
        }
    }

    /** A control point moves with the ends that it belongs to. */
    private void snap(int type, float[] points) {
        int end = type == PathIterator.SEG_CUBICTO ? 4 : type == PathIterator.SEG_QUADTO ? 2 : 0;
        shiftX = snapAxis(points, 0, end, shiftX);
        shiftY = snapAxis(points, 1, end, shiftY);
    }

    private static float snapAxis(float[] points, int axis, int end, float startShift) {
        float snapped = (float) Math.floor(points[end + axis] + 0.25f) + 0.25f, shift = snapped - points[end + axis];
        points[end + axis] = snapped;
        if (end == 2) {
            points[axis] += (startShift + shift) / 2;
        } else if (end == 4) {
            points[axis] += startShift;
            points[2 + axis] += shift;
        }
        return shift;
    }

    void bounds(int[] box) {
        Rectangle2D bounds = path.getBounds2D();
        box[0] = (int) Math.floor(bounds.getMinX());
        box[1] = (int) Math.floor(bounds.getMinY());
        box[2] = (int) Math.ceil(bounds.getMaxX());
        box[3] = (int) Math.ceil(bounds.getMaxY());
    }

    private ArrayDeque<Edge> edges() {
        List<Edge> edges = new ArrayList<>();
        double[] point = new double[6];
        double startX = 0, startY = 0, x = 0, y = 0;
        for (PathIterator lines = path.getPathIterator(null, FLATNESS); !lines.isDone(); lines.next()) {
            int type = lines.currentSegment(point);
            boolean closes = type != PathIterator.SEG_LINETO;
            edges.add(new Edge(x, y, closes ? startX : point[0], closes ? startY : point[1]));
            if (type == PathIterator.SEG_MOVETO) {
                startX = point[0];
                startY = point[1];
            }
            x = closes ? startX : point[0];
            y = closes ? startY : point[1];
        }
        edges.add(new Edge(x, y, startX, startY));
        edges.removeIf(edge -> edge.firstRow >= edge.endRow);
        edges.sort(Comparator.comparingInt(edge -> edge.firstRow));
        return new ArrayDeque<>(edges);
    }

    boolean next(int[] box) {
        if (waiting == null) {
            waiting = edges();
        }
        int insideMask = path.getWindingRule() == PathIterator.WIND_EVEN_ODD ? 1 : -1;
        do {
            while (nextEdge < crossing.size() && row >= top && row < bottom) {
                int start = crossing.get(nextEdge).column, winding = 0;
                do {
                    winding += crossing.get(nextEdge++).winding;
                } while ((winding & insideMask) != 0 && nextEdge < crossing.size());
                box[0] = Math.max(left, start);
                box[1] = row;
                box[2] = Math.min(right, crossing.get(nextEdge - 1).column);
                box[3] = row + 1;
                if (box[0] < box[2]) {
                    return true;
                }
            }
        } while (nextRow());
        return false;
    }

    private boolean nextRow() {
        if (row >= bottom || crossing.isEmpty() && waiting.isEmpty()) {
            return false;
        }
        row = Math.max(Math.max(row + 1, top), crossing.isEmpty() ? waiting.peek().firstRow : top);
        while (!waiting.isEmpty() && waiting.peek().firstRow <= row) {
            crossing.add(waiting.poll());
        }
        crossing.removeIf(edge -> edge.endRow <= row);
        crossing.forEach(edge -> edge.column = firstPixelFrom(edge.x + (row + 0.5 - edge.y) * edge.slope));
        crossing.sort(Comparator.comparingInt(edge -> edge.column));
        nextEdge = 0;
        return true;
    }
}
