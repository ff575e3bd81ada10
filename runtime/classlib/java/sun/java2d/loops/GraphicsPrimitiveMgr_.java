package sun.java2d.loops;

import jdk.internal.misc.Unsafe;
import sun.awt.SunHints;

/** The JDK draws lines and shapes in Java for any kind of image. Blending and resampling are ours. */
class GraphicsPrimitiveMgr_ {
    private static void initIDs(Class<?> a, Class<?> b, Class<?> c, Class<?> d, Class<?> e, Class<?> f, Class<?> g, Class<?> h,
            Class<?> i, Class<?> j, Class<?> k) {
        // The native does this in passing, and hints are then looked up by their numbers.
        Unsafe.getUnsafe().ensureClassInitialized(SunHints.class);
    }

    private static void registerNativeLoops() {
        GraphicsPrimitiveMgr.register(new GraphicsPrimitive[] {
            new BlendingBlit(), new BlendingFill(), new Resampler(), new Parallelograms.Fill(), new Parallelograms.Outline(),
        });
    }
}
