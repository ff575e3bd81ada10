package sun.java2d;

import java.awt.image.IndexColorModel;

class SurfaceData_ {
    /** It only chooses among native loops. */
    protected static boolean isOpaqueGray(IndexColorModel palette) {
        return false;
    }
}
