package android.os;

public abstract class CountDownTimer {
    private final Handler handler = new Handler();
    private final long durationMillis;
    private final long intervalMillis;
    private long end;
    private boolean isCancelled;

    public CountDownTimer(long durationMillis, long intervalMillis) {
        this.durationMillis = durationMillis;
        this.intervalMillis = intervalMillis;
    }

    public abstract void onTick(long millisLeft);

    public abstract void onFinish();

    public final synchronized CountDownTimer start() {
        isCancelled = false;
        end = SystemClock.elapsedRealtime() + durationMillis;
        if (durationMillis <= 0) {
            onFinish();
        } else {
            handler.post(this::tick);
        }
        return this;
    }

    public final synchronized void cancel() {
        isCancelled = true;
        handler.removeCallbacksAndMessages(null);
    }

    private synchronized void tick() {
        if (isCancelled) {
            return;
        }
        long start = SystemClock.elapsedRealtime();
        long left = end - start;
        if (left <= 0) {
            onFinish();
            return;
        }
        onTick(left);
        // A tick that overruns its interval makes the timer skip those that it missed.
        long spent = SystemClock.elapsedRealtime() - start;
        handler.postDelayed(this::tick,
                left < intervalMillis ? left - spent : intervalMillis - spent % Math.max(intervalMillis, 1));
    }
}
