package android.content;

import android.os.Bundle;
import java.util.function.Consumer;

public abstract class BroadcastReceiver {
    private PendingResult mPendingResult;

    /** What an ordered broadcast carries from one receiver to the next. */
    public static class PendingResult {
        private final boolean isOrdered;
        private final Consumer<PendingResult> whenFinished;
        private int code;
        private String data;
        private Bundle extras;
        private boolean isAborted;
        private boolean isFinished;

        /** Not in Android's API. */
        public PendingResult(
                boolean isOrdered, int code, String data, Bundle extras, Consumer<PendingResult> whenFinished) {
            this.isOrdered = isOrdered;
            this.whenFinished = whenFinished;
            setResult(code, data, extras);
        }

        public final void setResult(int code, String data, Bundle extras) {
            this.code = code;
            this.data = data;
            this.extras = extras;
        }

        public final void setResultCode(int code) {
            this.code = code;
        }

        public final int getResultCode() {
            return code;
        }

        public final void setResultData(String data) {
            this.data = data;
        }

        public final String getResultData() {
            return data;
        }

        public final void setResultExtras(Bundle extras) {
            this.extras = extras;
        }

        public final Bundle getResultExtras(boolean makesIfNull) {
            extras = extras == null && makesIfNull ? new Bundle() : extras;
            return extras;
        }

        public final void abortBroadcast() {
            isAborted = true;
        }

        public final void clearAbortBroadcast() {
            isAborted = false;
        }

        public final boolean getAbortBroadcast() {
            return isAborted;
        }

        public final void finish() {
            synchronized (this) {
                if (isFinished) {
                    throw new IllegalStateException("Broadcast already finished");
                }
                isFinished = true;
            }
            whenFinished.accept(this);
        }
    }

    public abstract void onReceive(Context context, Intent intent);

    public final void setPendingResult(PendingResult result) {
        mPendingResult = result;
    }

    public final PendingResult getPendingResult() {
        return mPendingResult;
    }

    public final PendingResult goAsync() {
        PendingResult result = mPendingResult;
        mPendingResult = null;
        return result;
    }

    private PendingResult pending() {
        if (mPendingResult == null) {
            throw new IllegalStateException("Call while result is not pending");
        }
        return mPendingResult;
    }

    public final boolean isOrderedBroadcast() {
        return mPendingResult != null && mPendingResult.isOrdered;
    }

    public final void setResult(int code, String data, Bundle extras) {
        pending().setResult(code, data, extras);
    }

    public final void setResultCode(int code) {
        pending().setResultCode(code);
    }

    public final int getResultCode() {
        return mPendingResult == null ? 0 : mPendingResult.code;
    }

    public final void setResultData(String data) {
        pending().setResultData(data);
    }

    public final String getResultData() {
        return mPendingResult == null ? null : mPendingResult.data;
    }

    public final void setResultExtras(Bundle extras) {
        pending().setResultExtras(extras);
    }

    public final Bundle getResultExtras(boolean makesIfNull) {
        return mPendingResult == null ? null : mPendingResult.getResultExtras(makesIfNull);
    }

    public final void abortBroadcast() {
        pending().abortBroadcast();
    }

    public final void clearAbortBroadcast() {
        pending().clearAbortBroadcast();
    }

    public final boolean getAbortBroadcast() {
        return mPendingResult != null && mPendingResult.isAborted;
    }
}
