package android.os;

import android.app.ActivityThread;
import dalvik.run.app.Profile;
import dalvik.system.VMRuntime;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The app's identity. Its process id is the real one, and the rest comes from the device profile. */
public class Process {
    public static final int ROOT_UID = 0, SYSTEM_UID = 1000, FIRST_APPLICATION_UID = 10000,
            LAST_APPLICATION_UID = 19999;
    public static final int THREAD_PRIORITY_DEFAULT = 0, THREAD_PRIORITY_BACKGROUND = 10;
    public static final int SIGNAL_KILL = 9;

    private static final int FIRST_ISOLATED_UID = 90000, LAST_ISOLATED_UID = 99999;
    private static final int PID = (int) ProcessHandle.current().pid();
    private static final long START_MILLIS = SystemClock.uptimeMillis();

    /** By thread id. They are kept for who asks, and the host's scheduler is not told. */
    private static final Map<Integer, Integer> PRIORITIES = new ConcurrentHashMap<>();

    public static final int myPid() {
        return PID;
    }

    /** The main thread's is the process's, as on Linux. */
    public static final int myTid() {
        return Looper.getMainLooper().isCurrentThread() ? PID : PID + (int) Thread.currentThread().getId();
    }

    public static final int myUid() {
        return Profile.number("app.uid");
    }

    public static UserHandle myUserHandle() {
        return UserHandle.getUserHandleForUid(myUid());
    }

    public static String myProcessName() {
        return ActivityThread.currentProcessName();
    }

    public static boolean isApplicationUid(int uid) {
        return uid > 0 && UserHandle.getAppId(uid) >= FIRST_APPLICATION_UID
                && UserHandle.getAppId(uid) <= LAST_APPLICATION_UID;
    }

    public static final boolean isIsolated() {
        return isIsolatedUid(myUid());
    }

    public static final boolean isIsolatedUid(int uid) {
        return UserHandle.getAppId(uid) >= FIRST_ISOLATED_UID && UserHandle.getAppId(uid) <= LAST_ISOLATED_UID;
    }

    public static final boolean isSdkSandbox() {
        return false;
    }

    public static final boolean is64Bit() {
        return VMRuntime.getRuntime().is64Bit();
    }

    public static long getStartUptimeMillis() {
        return START_MILLIS;
    }

    public static long getStartElapsedRealtime() {
        return START_MILLIS;
    }

    /** That of the calling thread, as the host's other work in this process is none of the app's. */
    public static final long getElapsedCpuTime() {
        return Math.max(1, SystemClock.currentThreadTimeMillis());
    }

    public static final void setThreadPriority(int priority) {
        setThreadPriority(0, priority);
    }

    public static final void setThreadPriority(int tid, int priority) {
        PRIORITIES.put(tid == 0 ? myTid() : tid, Math.max(-20, Math.min(19, priority)));
    }

    public static final int getThreadPriority(int tid) {
        return PRIORITIES.getOrDefault(tid == 0 ? myTid() : tid, THREAD_PRIORITY_DEFAULT);
    }

    /** An app may kill only itself, and Android says nothing if it tries another. */
    public static final void killProcess(int pid) {
        if (pid == PID) {
            Runtime.getRuntime().halt(128 + SIGNAL_KILL);
        }
    }
}
