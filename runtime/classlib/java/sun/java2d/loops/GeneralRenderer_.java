package sun.java2d.loops;

import sun.java2d.SunGraphics2D;
import sun.java2d.SurfaceData;

class GeneralRenderer_ {
    static PixelWriter createSolidPixelWriter(SunGraphics2D graphics, SurfaceData surface) {
        return new SolidWriter(new Pixels(surface).encode(graphics.eargb));
    }
}
