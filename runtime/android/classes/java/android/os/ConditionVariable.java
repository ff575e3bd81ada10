package android.os;

/** A gate that stays open until it is closed. An interrupt neither ends a wait nor outlasts it. */
public class ConditionVariable {
    private boolean isOpen;

    public ConditionVariable() {}

    public ConditionVariable(boolean isOpen) {
        this.isOpen = isOpen;
    }

    public synchronized void open() {
        isOpen = true;
        notifyAll();
    }

    public synchronized void close() {
        isOpen = false;
    }

    public void block() {
        block(0);
    }

    /** A timeout of 0 is for ever. */
    public synchronized boolean block(long timeoutMillis) {
        long start = SystemClock.elapsedRealtime();
        long whole = timeoutMillis == 0 ? Long.MAX_VALUE : timeoutMillis;
        for (long left = whole; !isOpen && left > 0; left = whole - (SystemClock.elapsedRealtime() - start)) {
            try {
                wait(left);
            } catch (InterruptedException dropped) {
                // As on Android.
            }
        }
        return isOpen;
    }
}
