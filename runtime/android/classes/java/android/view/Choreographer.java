package android.view;

import android.os.Handler;
import android.os.Looper;

/** Calls back at the times when the profile's display would start a frame. */
public final class Choreographer {
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final ThreadLocal<Choreographer> INSTANCES = ThreadLocal.withInitial(Choreographer::new);

    private final Handler handler;
    private final long frameNanos = (long) (1e9 / Display.BUILT_IN.getRefreshRate());

    public interface FrameCallback {
        void doFrame(long frameTimeNanos);
    }

    private Choreographer() {
        if (Looper.myLooper() == null) {
            throw new IllegalStateException("The current thread must have a looper!");
        }
        handler = new Handler(Looper.myLooper());
    }

    public static Choreographer getInstance() {
        return INSTANCES.get();
    }

    public void postFrameCallback(FrameCallback callback) {
        postFrameCallbackDelayed(callback, 0);
    }

    public void postFrameCallbackDelayed(FrameCallback callback, long delayMillis) {
        long wait = frameNanos - Math.floorMod(System.nanoTime() + delayMillis * NANOS_PER_MILLI, frameNanos);
        handler.postDelayed(() -> callback.doFrame(System.nanoTime()), require(callback),
                delayMillis + wait / NANOS_PER_MILLI + 1);
    }

    public void removeFrameCallback(FrameCallback callback) {
        handler.removeCallbacksAndMessages(require(callback));
    }

    private static FrameCallback require(FrameCallback callback) {
        if (callback == null) {
            throw new IllegalArgumentException("callback must not be null");
        }
        return callback;
    }
}
