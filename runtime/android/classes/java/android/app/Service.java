package android.app;

import android.content.ComponentCallbacks2;
import android.content.ContextWrapper;
import android.content.Intent;
import android.content.res.Configuration;
import android.os.IBinder;
import dalvik.run.app.AppManifest;
import dalvik.run.app.Permissions;

/** The hooks with no body are so on Android too. */
public abstract class Service extends ContextWrapper implements ComponentCallbacks2 {
    public static final int START_STICKY = 1, START_NOT_STICKY = 2, START_REDELIVER_INTENT = 3;
    public static final int STOP_FOREGROUND_REMOVE = 1, STOP_FOREGROUND_DETACH = 2;

    private RunningService running;
    private int notificationId;

    final void attach(RunningService record) {
        running = record;
        attachBaseContext(ActivityThread.contextFor(this));
    }

    public final Application getApplication() {
        return ActivityThread.currentApplication();
    }

    public abstract IBinder onBind(Intent intent);

    public void onCreate() {}

    public void onStart(Intent intent, int startId) {}

    public int onStartCommand(Intent intent, int flags, int startId) {
        onStart(intent, startId);
        return START_STICKY;
    }

    public boolean onUnbind(Intent intent) {
        return false;
    }

    public void onRebind(Intent intent) {}

    public void onTaskRemoved(Intent rootIntent) {}

    public void onDestroy() {}

    @Override
    public void onConfigurationChanged(Configuration configuration) {}

    @Override
    public void onLowMemory() {}

    @Override
    public void onTrimMemory(int level) {}

    public final void stopSelf() {
        stopSelf(-1);
    }

    public final void stopSelf(int startId) {
        stopSelfResult(startId);
    }

    public final boolean stopSelfResult(int startId) {
        return running != null && running.stop(startId);
    }

    public final void startForeground(int id, Notification notification) {
        if (AppManifest.targetSdk() >= 28) {
            Permissions.enforce("FOREGROUND_SERVICE", "startForeground");
        }
        notificationId = id;
        getSystemService(NotificationManager.class).notify(id, notification);
    }

    public final void startForeground(int id, Notification notification, int type) {
        startForeground(id, notification);
    }

    public final void stopForeground(boolean removesNotification) {
        stopForeground(removesNotification ? STOP_FOREGROUND_REMOVE : 0);
    }

    public final void stopForeground(int behaviour) {
        if ((behaviour & STOP_FOREGROUND_REMOVE) != 0 && notificationId != 0) {
            getSystemService(NotificationManager.class).cancel(notificationId);
        }
        notificationId = 0;
    }

    final boolean isInForeground() {
        return notificationId != 0;
    }
}
