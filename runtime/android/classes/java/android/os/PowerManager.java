package android.os;

import dalvik.run.app.Permissions;
import dalvik.run.app.SettingsProvider;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/** The phone is awake, cool, and saves no power. */
public final class PowerManager {
    public static final int THERMAL_STATUS_NONE = 0;

    private static final int LEVEL_MASK = 0xffff;
    private static final Set<Integer> LEVELS = Set.of(0x01, 0x06, 0x0a, 0x1a, 0x20, 0x40, 0x80);

    PowerManager() {}

    public boolean isInteractive() {
        return true;
    }

    public boolean isScreenOn() {
        return isInteractive();
    }

    public boolean isPowerSaveMode() {
        return "1".equals(SettingsProvider.get("global", "low_power"));
    }

    public boolean isDeviceIdleMode() {
        return false;
    }

    public boolean isIgnoringBatteryOptimizations(String packageName) {
        return false;
    }

    public int getCurrentThermalStatus() {
        return THERMAL_STATUS_NONE;
    }

    public WakeLock newWakeLock(int levelAndFlags, String tag) {
        if (!LEVELS.contains(levelAndFlags & LEVEL_MASK)) {
            throw new IllegalArgumentException("Must specify a valid wake lock level.");
        }
        if (tag == null) {
            throw new IllegalArgumentException("The tag must not be null.");
        }
        return new WakeLock(tag);
    }

    public final class WakeLock {
        private final String tag;
        private boolean isCounted = true;

        /** When each hold runs out. */
        private final Deque<Long> holds = new ArrayDeque<>();

        private WakeLock(String tag) {
            this.tag = tag;
        }

        public synchronized void setReferenceCounted(boolean counts) {
            isCounted = counts;
        }

        public void acquire() {
            holdUntil(Long.MAX_VALUE);
        }

        public void acquire(long timeout) {
            holdUntil(SystemClock.uptimeMillis() + Math.min(timeout, Long.MAX_VALUE / 2));
        }

        private synchronized void holdUntil(long end) {
            Permissions.enforce("WAKE_LOCK", "PowerManagerService");
            if (!isCounted) {
                holds.clear();
            }
            holds.push(end);
        }

        public synchronized void release() {
            if (holds.poll() == null && isCounted) {
                throw new RuntimeException("WakeLock under-locked " + tag);
            }
        }

        public synchronized boolean isHeld() {
            return holds.stream().anyMatch(end -> end > SystemClock.uptimeMillis());
        }
    }
}
