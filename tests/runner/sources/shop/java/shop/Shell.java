package shop;

import android.app.ActivityThread;
import android.app.Application;
import android.app.Instrumentation;
import android.content.Context;
import android.content.pm.ApplicationInfo;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Hands the process over to another application, by the steps that packers take. */
public class Shell extends Application {
    static final List<String> STEPS = new ArrayList<>();
    static volatile boolean hangs;

    public static class Real extends Application {
        @Override
        public void onCreate() {
            STEPS.add("real created");
        }
    }

    static Field open(Object holder, String name) throws ReflectiveOperationException {
        for (Class<?> type = holder.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new NoSuchFieldException(name);
    }

    static Object get(Object holder, String name) throws ReflectiveOperationException {
        return open(holder, name).get(holder);
    }

    @Override
    protected void attachBaseContext(Context base) {
        super.attachBaseContext(base);
        while (hangs) {
            Thread.onSpinWait();
        }
        STEPS.add("attached, with application " + getApplicationContext());
    }

    @Override
    public void onCreate() {
        STEPS.add("created");
        try {
            Object thread = ActivityThread.currentActivityThread();
            Object apk = ((WeakReference<?>) ((Map<?, ?>) get(thread, "mPackages")).get(getPackageName())).get();
            open(apk, "mApplication").set(apk, null);
            ((List<?>) get(thread, "mAllApplications")).remove(this);
            ((ApplicationInfo) get(apk, "mApplicationInfo")).className = Real.class.getName();
            Object real = apk.getClass().getMethod("makeApplication", boolean.class, Instrumentation.class).invoke(apk, false, null);
            open(thread, "mInitialApplication").set(thread, real);
            ((Application) real).onCreate();
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
