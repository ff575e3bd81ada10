package sun.awt.image;

class ImageRepresentation_ {
    private static void initNativeIDs() {}

    private boolean setICMpixels(int left, int top, int width, int height, int[] palette, byte[] indices, int start, int stride,
            IntegerComponentRaster raster) {
        int[] row = new int[width];
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                row[x] = palette[indices[start + y * stride + x] & 0xff];
            }
            raster.setDataElements(left, top + y, width, 1, row);
        }
        return true;
    }
}
