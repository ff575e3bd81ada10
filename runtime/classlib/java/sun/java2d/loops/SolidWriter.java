package sun.java2d.loops;

final class SolidWriter extends PixelWriter {
    private final Object elements;

    SolidWriter(Object elements) {
        this.elements = elements;
    }

    @Override
    public void writePixel(int x, int y) {
        dstRast.setDataElements(x, y, elements);
    }
}
