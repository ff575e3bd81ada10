package android.app;

import android.content.ComponentName;
import android.content.Intent;
import android.content.ServiceConnection;
import android.content.pm.ResolveInfo;
import android.os.Handler;
import android.os.IBinder;
import android.os.Looper;
import dalvik.run.app.AppManifest;
import dalvik.run.app.Component;
import dalvik.run.app.PackageService;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;

/**
 * One of the app's services, which lives while it is started, or bound by a client that asked for it to be made. Its
 * state changes at once, under one lock, and its hooks are then called in that order on the main looper.
 */
final class RunningService {
    private static final Map<ComponentName, RunningService> ALL = new LinkedHashMap<>();
    private static final Handler MAIN = new Handler(Looper.getMainLooper());

    private record Binding(Intent intent, ServiceConnection connection, boolean keepsAlive, Executor executor) {}

    private final ComponentName name;
    private final List<Binding> bindings = new ArrayList<>();
    private boolean isAlive;
    private boolean isStarted;
    private int lastStartId;

    // Only the main looper changes these.
    private volatile Service service;
    private final Map<Intent.FilterComparison, IBinder> binders = new HashMap<>();

    private RunningService(ComponentName name) {
        this.name = name;
    }

    /** Null if no service takes the intent. */
    private static RunningService find(Intent intent) {
        if (intent.getComponent() == null && intent.getPackage() == null && AppManifest.targetSdk() >= 21) {
            throw new IllegalArgumentException("Service Intent must be explicit: " + intent);
        }
        List<ResolveInfo> matches = PackageService.INSTANCE.query(Component.Kind.SERVICE, intent, 0);
        return matches.isEmpty()
                ? null : ALL.computeIfAbsent(matches.get(0).serviceInfo.getComponentName(), RunningService::new);
    }

    static synchronized ComponentName start(Intent intent) {
        RunningService found = find(intent);
        if (found == null) {
            return null;
        }
        Intent copy = new Intent(intent);
        int startId = ++found.lastStartId;
        found.isStarted = true;
        found.settle(copy);
        MAIN.post(() -> found.service.onStartCommand(copy, 0, startId));
        return found.name;
    }

    static synchronized boolean stop(Intent intent) {
        RunningService found = find(intent);
        return found != null && found.isAlive && found.stop(-1);
    }

    /** A start that came after {@code startId} keeps it going. */
    boolean stop(int startId) {
        synchronized (RunningService.class) {
            boolean stops = startId < 0 || startId == lastStartId;
            isStarted &= !stops;
            settle(null);
            return stops;
        }
    }

    static synchronized boolean bind(Intent intent, ServiceConnection connection, boolean creates, Executor executor) {
        if (connection == null) {
            throw new IllegalArgumentException("connection is null");
        }
        RunningService found = find(intent);
        if (found == null) {
            // Android still expects the connection to be released.
            found = ALL.computeIfAbsent(null, RunningService::new);
            creates = false;
        }
        Binding binding = new Binding(new Intent(intent), connection, creates, executor);
        found.bindings.add(binding);
        if (found.isAlive) {
            found.connect(binding);
        }
        found.settle(binding.intent);
        return found.name != null;
    }

    static synchronized void unbind(ServiceConnection connection) {
        boolean wasBound = false;
        for (RunningService each : ALL.values()) {
            for (Binding binding : List.copyOf(each.bindings)) {
                if (binding.connection == connection) {
                    wasBound = true;
                    each.release(binding);
                }
            }
        }
        if (!wasBound) {
            throw new IllegalArgumentException("Service not registered: " + connection);
        }
    }

    static synchronized List<ActivityManager.RunningServiceInfo> describeAll() {
        return ALL.values().stream().filter(each -> each.isAlive).map(each -> {
            ActivityManager.RunningServiceInfo info = new ActivityManager.RunningServiceInfo();
            Service made = each.service;
            info.service = each.name;
            info.started = each.isStarted;
            info.foreground = made != null && made.isInForeground();
            info.clientCount = each.bindings.size();
            return info;
        }).collect(Collectors.toList());
    }

    private void release(Binding binding) {
        bindings.remove(binding);
        if (isAlive && bindings.stream().noneMatch(other -> other.intent.filterEquals(binding.intent))) {
            MAIN.post(() -> service.onUnbind(binding.intent));
        }
        settle(null);
    }

    /** Creates or destroys it, if the last change calls for that. */
    private void settle(Intent cause) {
        boolean isWanted = isStarted || bindings.stream().anyMatch(Binding::keepsAlive);
        if (isWanted && !isAlive) {
            MAIN.post(() -> create(cause));
            bindings.forEach(this::connect);
        } else if (!isWanted && isAlive) {
            lastStartId = 0;
            bindings.forEach(binding -> MAIN.post(
                    () -> binding.executor.execute(() -> binding.connection.onServiceDisconnected(name))));
            MAIN.post(() -> service.onDestroy());
        }
        isAlive = isWanted;
    }

    private void create(Intent cause) {
        try {
            AppComponentFactory factory = ActivityThread.componentFactory();
            service = factory.instantiateService(
                    ActivityThread.appContext().getClassLoader(), name.getClassName(), cause);
        } catch (ReflectiveOperationException failure) {
            throw new RuntimeException("Unable to create service " + name.getClassName() + ": " + failure, failure);
        }
        binders.clear();
        service.attach(this);
        service.onCreate();
    }

    private void connect(Binding binding) {
        MAIN.post(() -> {
            IBinder binder = binders.computeIfAbsent(
                    new Intent.FilterComparison(binding.intent), key -> service.onBind(binding.intent));
            binding.executor.execute(() -> {
                if (binder == null) {
                    binding.connection.onNullBinding(name);
                } else {
                    binding.connection.onServiceConnected(name, binder);
                }
            });
        });
    }
}
