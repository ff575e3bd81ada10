package java.lang;

import dalvik.run.Define;

/** Takes the whole stack in one call of the VM, and hands it out in the batches that the library asks for. */
abstract class StackStreamFactory$AbstractStackWalker_ {
    @Define private static final long SHOW_HIDDEN_FRAMES = 0x20;

    /** Each frame's method, then its offset. */
    @Define private int[] captured;
    @Define private int position;

    private Object callStackWalk(long mode, int skip, int batchSize, int start, Object[] frames) {
        captured = capture((mode & SHOW_HIDDEN_FRAMES) != 0);
        while (position < captured.length && isWalking(StackFrameInfo_.classOf(captured[position]))) {
            position += 2;
        }
        // Any anchor but 0 and -1 says that the walk is open.
        long anchor = 1;
        return doStackWalk(anchor, skip, batchSize, start, fetchStackFrames(mode, anchor, batchSize, start, frames));
    }

    private int fetchStackFrames(long mode, long anchor, int batchSize, int start, Object[] frames) {
        int end = start;
        for (; end < start + batchSize && position < captured.length; end++, position += 2) {
            if (frames instanceof Class<?>[]) {
                frames[end] = StackFrameInfo_.classOf(captured[position]);
            } else {
                ((StackFrameInfo_) frames[end]).standFor(captured[position], captured[position + 1]);
            }
        }
        return end;
    }

    private static boolean isWalking(Class<?> owner) {
        return owner == StackWalker.class || StackStreamFactory.AbstractStackWalker.class.isAssignableFrom(owner);
    }

    @Define
    private static native int[] capture(boolean withHidden);

    private native Object doStackWalk(long anchor, int skip, int batchSize, int start, int end);
}
