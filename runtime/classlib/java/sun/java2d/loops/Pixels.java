package sun.java2d.loops;

import java.awt.image.ColorModel;
import java.awt.image.WritableRaster;
import sun.java2d.SurfaceData;

/**
 * An image's rows as ARGB. Grey is taken as it is stored, with none of the gamma that its colour model would apply.
 */
final class Pixels {
    private static final int OPAQUE = 0xff000000;

    /** Whether the rows are. */
    final boolean isPremultiplied;

    private final SurfaceType type;
    private final ColorModel model;
    private final WritableRaster raster;

    Pixels(SurfaceData surface) {
        type = surface.getSurfaceType();
        model = surface.getColorModel();
        raster = (WritableRaster) surface.getRaster(0, 0, surface.getBounds().width, surface.getBounds().height);
        isPremultiplied = type == SurfaceType.IntArgbPre;
    }

    private boolean storesArgb() {
        return type == SurfaceType.IntArgb || type == SurfaceType.IntArgbPre || type == SurfaceType.IntRgb;
    }

    private boolean isGrey() {
        return type == SurfaceType.ByteGray || type == SurfaceType.UshortGray;
    }

    void read(int x, int y, int width, int[] row) {
        if (storesArgb()) {
            raster.getDataElements(x, y, width, 1, row);
            for (int at = 0; type == SurfaceType.IntRgb && at < width; at++) {
                row[at] |= OPAQUE;
            }
        } else if (isGrey()) {
            raster.getSamples(x, y, width, 1, 0, row);
            for (int at = 0; at < width; at++) {
                row[at] = OPAQUE | (row[at] >> model.getPixelSize() - 8) * 0x010101;
            }
        } else {
            Object elements = null;
            for (int at = 0; at < width; at++) {
                row[at] = model.getRGB(elements = raster.getDataElements(x + at, y, elements));
            }
        }
    }

    /** Stores the pixels of {@code row} that differ from those {@code before}, since a conversion may lose bits. */
    void write(int x, int y, int width, int[] row, int[] before) {
        if (storesArgb()) {
            raster.setDataElements(x, y, width, 1, row);
            return;
        }
        for (int at = 0; at < width; at++) {
            if (row[at] != before[at]) {
                raster.setDataElements(x + at, y, encode(row[at]));
            }
        }
    }

    /** The data elements for a colour that is not premultiplied. */
    Object encode(int argb) {
        int pixel = storesArgb() || isGrey() ? type.pixelFor(argb, model) : 0;
        if (storesArgb()) {
            return new int[] {pixel};
        } else if (isGrey()) {
            return type == SurfaceType.ByteGray ? new byte[] {(byte) pixel} : new short[] {(short) pixel};
        }
        return model.getDataElements(argb, null);
    }
}
