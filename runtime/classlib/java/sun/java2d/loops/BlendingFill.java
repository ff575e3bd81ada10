package sun.java2d.loops;

import java.awt.AlphaComposite;
import java.awt.Composite;
import java.awt.Rectangle;
import sun.java2d.SunGraphics2D;
import sun.java2d.SurfaceData;

/** Paints a rectangle in one colour, through a mask if there is one. */
final class BlendingFill extends MaskFill {
    BlendingFill() {
        super(SurfaceType.AnyColor, CompositeType.AnyAlpha, SurfaceType.Any);
    }

    @Override
    public void MaskFill(SunGraphics2D graphics, SurfaceData to, Composite composite, int left, int top, int width, int height,
            byte[] mask, int maskStart, int maskStride) {
        Rectangle area = to.getBounds().intersection(new Rectangle(left, top, width, height));
        if (area.isEmpty()) {
            return;
        }
        // The composite's opacity is in that colour already.
        int rule = ((AlphaComposite) composite).getRule(), colour = Blend.withAlpha(graphics.eargb, graphics.eargb >>> 24);
        Pixels target = new Pixels(to);
        int[] row = new int[area.width], before = new int[area.width];
        for (int y = area.y; y < area.y + area.height; y++) {
            target.read(area.x, y, area.width, before);
            for (int at = 0, maskAt = maskStart + (y - top) * maskStride + area.x - left; at < area.width; at++) {
                int coverage = mask == null ? Blend.FULL : mask[maskAt + at] & Blend.FULL;
                row[at] = Blend.apply(rule, colour, coverage, before[at], target.isPremultiplied);
            }
            target.write(area.x, y, area.width, row, before);
        }
    }
}
