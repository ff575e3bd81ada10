package sun.awt.image;

import java.awt.image.IndexColorModel;

/** No native code needs to find the pixels. */
class BufImgSurfaceData_ {
    private static void initIDs(Class<?> palette, Class<?> colours) {}

    protected void initRaster(Object array, int start, int bit, int width, int height, int step, int stride, IndexColorModel palette) {}
}
