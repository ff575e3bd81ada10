package java.lang;

import dalvik.run.Define;

/** Takes frames from the VM as they are wanted, and hands them out in the batches that the library asks for. */
abstract class StackStreamFactory$AbstractStackWalker_ {
    @Define private static final long SHOW_HIDDEN_FRAMES = 0x20;

    /** Each frame's method, then its offset. */
    @Define private int[] captured;
    @Define private int position;
    @Define private boolean hasAll;

    /** How many of its thread's walks were open when this one began, itself included. */
    @Define private int level;

    private Object callStackWalk(long mode, int skip, int batchSize, int start, Object[] frames) {
        Thread_ thread = (Thread_) (Object) Thread.currentThread();
        level = ++thread.openStackWalks;
        try {
            // Any anchor but 0 and -1 says that the walk is open.
            long anchor = 1;
            return doStackWalk(anchor, skip, batchSize, start, fetchStackFrames(mode, anchor, batchSize, start, frames));
        } finally {
            thread.openStackWalks--;
        }
    }

    private int fetchStackFrames(long mode, long anchor, int batchSize, int start, Object[] frames) {
        int wanted = position / 2 + batchSize;
        if (captured == null || !hasAll && captured.length / 2 < wanted) {
            int count = captured == null ? wanted : 4 * wanted;
            int laterWalks = ((Thread_) (Object) Thread.currentThread()).openStackWalks - level;
            captured = capture((mode & SHOW_HIDDEN_FRAMES) != 0, laterWalks, count);
            hasAll = captured.length / 2 < count;
        }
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

    /** The first frames from the one that began this walk, which lies below so many others. */
    @Define
    private static native int[] capture(boolean withHidden, int laterWalks, int count);

    private native Object doStackWalk(long anchor, int skip, int batchSize, int start, int end);
}
