package sun.java2d.loops;

import java.awt.AlphaComposite;
import java.awt.Composite;
import sun.java2d.SurfaceData;
import sun.java2d.pipe.Region;
import sun.java2d.pipe.SpanIterator;

/** Draws an image on another, through a mask if there is one. */
final class BlendingBlit extends MaskBlit {
    BlendingBlit() {
        super(SurfaceType.Any, CompositeType.AnyAlpha, SurfaceType.Any);
    }

    @Override
    public void MaskBlit(SurfaceData from, SurfaceData to, Composite composite, Region clip, int fromX, int fromY, int toX, int toY,
            int width, int height, byte[] mask, int maskStart, int maskStride) {
        int rule = ((AlphaComposite) composite).getRule(), opacity = Math.round(((AlphaComposite) composite).getAlpha() * Blend.FULL);
        Pixels source = new Pixels(from), target = new Pixels(to);
        boolean copies = rule == AlphaComposite.SRC && opacity == Blend.FULL && source.isPremultiplied == target.isPremultiplied;
        Region area = CustomComponent.getRegionOfInterest(from, to, clip, fromX, fromY, toX, toY, width, height);
        if (area.isEmpty()) {
            return;
        }
        int[] span = new int[4], row = new int[area.getWidth()], before = new int[row.length];
        for (SpanIterator spans = area.getSpanIterator(); spans.nextSpan(span); ) {
            for (int y = span[1], x = span[0], length = span[2] - x; y < span[3]; y++) {
                source.read(x - toX + fromX, y - toY + fromY, length, row);
                target.read(x, y, length, before);
                for (int at = 0, maskAt = maskStart + (y - toY) * maskStride + x - toX; at < length; at++) {
                    int coverage = mask == null ? Blend.FULL : mask[maskAt + at] & Blend.FULL, pixel = row[at];
                    if (!copies || coverage != Blend.FULL) {
                        pixel = source.isPremultiplied ? Blend.scaled(pixel, opacity) : Blend.withAlpha(pixel, Blend.times(opacity, pixel >>> 24));
                        row[at] = Blend.apply(rule, pixel, coverage, before[at], target.isPremultiplied);
                    }
                }
                target.write(x, y, length, row, before);
            }
        }
    }
}
