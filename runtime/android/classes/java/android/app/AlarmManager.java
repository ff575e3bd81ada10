package android.app;

import android.os.Handler;
import android.os.Looper;
import android.os.SystemClock;
import dalvik.run.app.AppManifest;
import dalvik.run.app.Permissions;
import java.util.Objects;

/** Alarms go off on the main looper, for as long as the run lasts. */
public class AlarmManager {
    public static final int RTC_WAKEUP = 0, RTC = 1;

    private static final long SHORTEST_INTERVAL = 60_000;

    private final Handler main = new Handler(Looper.getMainLooper());

    AlarmManager() {}

    public void set(int clock, long time, PendingIntent operation) {
        setRepeating(clock, time, 0, operation);
    }

    public void setAndAllowWhileIdle(int clock, long time, PendingIntent operation) {
        set(clock, time, operation);
    }

    public void setWindow(int clock, long start, long length, PendingIntent operation) {
        set(clock, start, operation);
    }

    public void setExact(int clock, long time, PendingIntent operation) {
        if (!canScheduleExactAlarms()) {
            throw new SecurityException("Caller " + AppManifest.packageName() + " needs to hold"
                    + " android.permission.SCHEDULE_EXACT_ALARM or android.permission.USE_EXACT_ALARM"
                    + " to set exact alarms.");
        }
        set(clock, time, operation);
    }

    public void setExactAndAllowWhileIdle(int clock, long time, PendingIntent operation) {
        setExact(clock, time, operation);
    }

    public void setInexactRepeating(int clock, long time, long interval, PendingIntent operation) {
        setRepeating(clock, time, interval, operation);
    }

    public void setRepeating(int clock, long time, long interval, PendingIntent operation) {
        cancel(operation);
        long now = clock == RTC_WAKEUP || clock == RTC ? System.currentTimeMillis() : SystemClock.elapsedRealtime();
        schedule(Math.max(time, now) - now, interval <= 0 ? 0 : Math.max(interval, SHORTEST_INTERVAL), operation);
    }

    private void schedule(long delay, long interval, PendingIntent operation) {
        main.postDelayed(() -> {
            try {
                operation.send();
            } catch (PendingIntent.CanceledException cancelled) {
                return;
            }
            if (interval > 0) {
                schedule(interval, interval, operation);
            }
        }, operation, delay);
    }

    public void cancel(PendingIntent operation) {
        main.removeCallbacksAndMessages(Objects.requireNonNull(operation, "cancel() called with a null PendingIntent"));
    }

    public void cancelAll() {
        main.removeCallbacksAndMessages(null);
    }

    public boolean canScheduleExactAlarms() {
        int level = AppManifest.targetSdk();
        return level < 31 || Permissions.has("USE_EXACT_ALARM") || Permissions.has("SCHEDULE_EXACT_ALARM")
                || level < 33 && Permissions.isRequested(Permissions.fullName("SCHEDULE_EXACT_ALARM"));
    }
}
