package dalvik.run.app;

import android.app.ActivityThread;
import android.content.BroadcastReceiver;
import android.content.BroadcastReceiver.PendingResult;
import android.content.Context;
import android.content.ContextWrapper;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ResolveInfo;
import android.os.BatteryManager;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Carries the app's broadcasts to its own receivers, those that it registers and those of its manifest. */
public final class Broadcasts {
    public static final int RESULT_OK = -1;

    private static final Handler MAIN = new Handler(Looper.getMainLooper());
    private static final List<Registration> REGISTERED = new CopyOnWriteArrayList<>();

    private record Registration(BroadcastReceiver receiver, IntentFilter filter, String permission, Target target) {}

    /** {@code receiver} gives null if it has been unregistered meanwhile. */
    public record Target(
            Function<Intent, BroadcastReceiver> receiver, Supplier<Context> context, Handler handler, int priority) {
        void deliver(Intent intent, PendingResult result) {
            handler.post(() -> {
                BroadcastReceiver made = receiver.apply(intent);
                if (made != null) {
                    made.setPendingResult(result);
                    made.onReceive(context.get(), new Intent(intent));
                }
                if (made == null || made.goAsync() != null) {
                    result.finish();
                }
            });
        }
    }

    private Broadcasts() {}

    /** Null for no receiver. */
    public static Target target(Context context, BroadcastReceiver receiver, Handler handler) {
        return receiver == null
                ? null : new Target(intent -> receiver, () -> context, Objects.requireNonNullElse(handler, MAIN), 0);
    }

    /** Gives the sticky broadcast that matches, if any. The only one is the battery's. */
    public static Intent register(
            Context context, BroadcastReceiver receiver, IntentFilter filter, String permission, Handler handler) {
        Intent sticky = filter.hasAction(BatteryManager.CHANGED) ? BatteryManager.stickyBroadcast() : null;
        if (receiver != null) {
            Target target = new Target(intent -> isRegistered(receiver) ? receiver : null, () -> context,
                    Objects.requireNonNullElse(handler, MAIN), filter.getPriority());
            REGISTERED.add(new Registration(receiver, new IntentFilter(filter), permission, target));
            if (sticky != null) {
                target.deliver(new Intent(sticky), unordered());
            }
        }
        return sticky;
    }

    private static boolean isRegistered(BroadcastReceiver receiver) {
        return REGISTERED.stream().anyMatch(each -> each.receiver == receiver);
    }

    public static void unregister(BroadcastReceiver receiver) {
        if (!REGISTERED.removeIf(each -> each.receiver == receiver)) {
            throw new IllegalArgumentException("Receiver not registered: " + receiver);
        }
    }

    private static PendingResult unordered() {
        return new PendingResult(false, 0, null, null, finished -> {});
    }

    public static void send(Intent intent, String permission) {
        Intent copy = new Intent(intent);
        targets(copy, permission).forEach(target -> target.deliver(copy, unordered()));
    }

    public static void sendOrdered(
            Intent intent, String permission, Target last, int code, String data, Bundle extras) {
        Intent copy = new Intent(intent);
        passOn(copy, targets(copy, permission).iterator(), last, new PendingResult(true, code, data, extras, null));
    }

    private static void passOn(Intent intent, Iterator<Target> rest, Target last, PendingResult before) {
        boolean goesOn = rest.hasNext() && !before.getAbortBroadcast();
        Target next = goesOn ? rest.next() : last;
        if (next != null) {
            Consumer<PendingResult> then = goesOn ? after -> passOn(intent, rest, last, after) : after -> {};
            next.deliver(intent, new PendingResult(
                    goesOn, before.getResultCode(), before.getResultData(), before.getResultExtras(false), then));
        }
    }

    private static boolean holds(String permission) {
        return permission == null || Permissions.isGranted(permission);
    }

    /** By priority. Since Android 8, one that names neither package nor class does not reach those of the manifest. */
    private static List<Target> targets(Intent intent, String permission) {
        List<Target> targets = new ArrayList<>();
        if (!holds(permission)) {
            return targets;
        }
        Set<BroadcastReceiver> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Registration each : intent.getComponent() == null ? REGISTERED : List.<Registration>of()) {
            if (holds(each.permission) && PackageService.quality(each.filter, intent) >= 0
                    && reached.add(each.receiver)) {
                targets.add(each.target);
            }
        }
        if (intent.getComponent() != null || intent.getPackage() != null || AppManifest.targetSdk() < 26) {
            for (ResolveInfo match : PackageService.INSTANCE.query(Component.Kind.RECEIVER, intent, 0)) {
                targets.add(new Target(sent -> instantiate(match.activityInfo.name, sent),
                        () -> new ContextWrapper(ActivityThread.appContext()), MAIN, match.priority));
            }
        }
        targets.sort(Comparator.comparingInt(target -> -target.priority));
        return targets;
    }

    private static BroadcastReceiver instantiate(String name, Intent intent) {
        try {
            return ActivityThread.componentFactory()
                    .instantiateReceiver(ActivityThread.appContext().getClassLoader(), name, intent);
        } catch (ReflectiveOperationException failure) {
            throw new RuntimeException("Unable to instantiate receiver " + name + ": " + failure, failure);
        }
    }
}
