package android.service.notification;

import android.app.Notification;
import dalvik.run.app.AppManifest;

public class StatusBarNotification {
    private final String tag;
    private final int id;
    private final Notification notification;
    private final long postTime = System.currentTimeMillis();

    /** Not in Android's API. */
    public StatusBarNotification(String tag, int id, Notification notification) {
        this.tag = tag;
        this.id = id;
        this.notification = notification;
    }

    public String getPackageName() {
        return AppManifest.packageName();
    }

    public String getTag() {
        return tag;
    }

    public int getId() {
        return id;
    }

    public Notification getNotification() {
        return notification;
    }

    public long getPostTime() {
        return postTime;
    }
}
