package sun.java2d.pipe;

import java.util.Arrays;

class SpanClipRenderer_ {
    static void initIDs(Class<?> region, Class<?> iterator) {}

    public void fillTile(RegionIterator clip, byte[] mask, int start, int stride, int[] box) {
        Arrays.fill(mask, (byte) 0xff);
        eraseTile(clip, mask, start, stride, box);
    }

    /** Clears the mask outside the clip. */
    public void eraseTile(RegionIterator clip, byte[] mask, int start, int stride, int[] box) {
        Region outside = Region.getInstance(box).getDifference(clip.region);
        int[] span = new int[4];
        for (SpanIterator spans = outside.getSpanIterator(); spans.nextSpan(span); ) {
            for (int y = span[1]; y < span[3]; y++) {
                int row = start + (y - box[1]) * stride - box[0];
                Arrays.fill(mask, row + span[0], row + span[2], (byte) 0);
            }
        }
    }
}
