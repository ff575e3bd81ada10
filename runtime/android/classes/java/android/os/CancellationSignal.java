package android.os;

public final class CancellationSignal {
    public interface OnCancelListener {
        void onCancel();
    }

    private volatile boolean isCanceled;
    private OnCancelListener listener;

    public boolean isCanceled() {
        return isCanceled;
    }

    public void throwIfCanceled() {
        if (isCanceled) {
            throw new OperationCanceledException();
        }
    }

    /** The listener is called with the signal locked, so that once it has been replaced it is no longer running. */
    public synchronized void cancel() {
        if (!isCanceled) {
            isCanceled = true;
            if (listener != null) {
                listener.onCancel();
            }
        }
    }

    public synchronized void setOnCancelListener(OnCancelListener next) {
        boolean isOwedCall = isCanceled && next != null && next != listener;
        listener = next;
        if (isOwedCall) {
            next.onCancel();
        }
    }
}
