package android.app;

import android.content.ComponentName;
import android.content.pm.ConfigurationInfo;
import android.content.res.Configuration;
import android.os.Process;
import android.util.DisplayMetrics;
import dalvik.run.app.AppManifest;
import dalvik.run.app.Profile;
import dalvik.run.app.Screen;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** An app is told only of itself. It is in the foreground, and has no task, since no activity starts. */
public class ActivityManager {
    public static class MemoryInfo {
        public long advertisedMem;
        public long totalMem;
        public long availMem;
        public long threshold;
        public boolean lowMemory;
    }

    public static class RunningAppProcessInfo {
        public static final int IMPORTANCE_FOREGROUND = 100;

        public String processName;
        public int pid;
        public int uid;
        public String[] pkgList;
        public int importance = IMPORTANCE_FOREGROUND;
        public int importanceReasonCode;
        public int importanceReasonPid;
        public ComponentName importanceReasonComponent;
        public int lastTrimLevel;
        public int lru;
    }

    public static class RunningServiceInfo {
        public ComponentName service;
        public int pid = Process.myPid();
        public int uid = Process.myUid();
        public String process = Process.myProcessName();
        public boolean started;
        public boolean foreground;
        public int clientCount;
    }

    ActivityManager() {}

    public static void getMyMemoryState(RunningAppProcessInfo out) {
        out.pid = Process.myPid();
        out.uid = Process.myUid();
        out.importance = RunningAppProcessInfo.IMPORTANCE_FOREGROUND;
    }

    public static boolean isUserAMonkey() {
        return false;
    }

    public static boolean isRunningInTestHarness() {
        return Profile.flag("ro.test_harness");
    }

    public static boolean isRunningInUserTestHarness() {
        return Profile.flag("persist.sys.test_harness");
    }

    public List<RunningAppProcessInfo> getRunningAppProcesses() {
        RunningAppProcessInfo own = new RunningAppProcessInfo();
        getMyMemoryState(own);
        own.processName = Process.myProcessName();
        own.pkgList = new String[] {AppManifest.packageName()};
        return new ArrayList<>(List.of(own));
    }

    public List<RunningServiceInfo> getRunningServices(int most) {
        return RunningService.describeAll().stream().limit(Math.max(most, 0)).collect(Collectors.toList());
    }

    public List<?> getRunningTasks(int most) {
        return new ArrayList<>();
    }

    public List<?> getAppTasks() {
        return new ArrayList<>();
    }

    /** Null, as on Android when there is none. */
    public List<?> getProcessesInErrorState() {
        return null;
    }

    /** This is the app's first run. */
    public List<?> getHistoricalProcessExitReasons(String packageName, int pid, int most) {
        return new ArrayList<>();
    }

    public void getMemoryInfo(MemoryInfo out) {
        out.totalMem = (long) Profile.number("memory.total_mb") << 20;
        out.advertisedMem = (out.totalMem - 1 >> 30) + 1 << 30;
        out.availMem = (long) Profile.number("memory.free_mb") << 20;
        out.threshold = (long) Profile.number("memory.low_mb") << 20;
        out.lowMemory = out.availMem < out.threshold;
    }

    public int getMemoryClass() {
        return megabytes("dalvik.vm.heapgrowthlimit");
    }

    public int getLargeMemoryClass() {
        return megabytes("dalvik.vm.heapsize");
    }

    private static int megabytes(String key) {
        if (!Profile.text(key).matches("[0-9]{1,6}m")) {
            throw Profile.invalid(key, "a size such as 256m");
        }
        return Integer.parseInt(Profile.text(key).replace("m", ""));
    }

    public boolean isLowRamDevice() {
        return Profile.flag("ro.config.low_ram");
    }

    public boolean isBackgroundRestricted() {
        return false;
    }

    public int getLauncherLargeIconDensity() {
        return DisplayMetrics.DENSITY_DEVICE_STABLE;
    }

    public int getLauncherLargeIconSize() {
        return Screen.pixels(48);
    }

    public ConfigurationInfo getDeviceConfigurationInfo() {
        ConfigurationInfo info = new ConfigurationInfo();
        Configuration device = Screen.configuration();
        info.reqTouchScreen = device.touchscreen;
        info.reqKeyboardType = device.keyboard;
        info.reqNavigation = device.navigation;
        info.reqGlEsVersion = Profile.number("ro.opengles.version");
        return info;
    }
}
