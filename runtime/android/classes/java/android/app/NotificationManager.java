package android.app;

import android.service.notification.StatusBarNotification;
import dalvik.run.app.AppManifest;
import dalvik.run.app.Permissions;
import dalvik.run.app.Profile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Keeps the app's channels, and the notifications that it has posted. Nothing shows them. */
public class NotificationManager {
    public static final int IMPORTANCE_UNSPECIFIED = -1000, IMPORTANCE_NONE = 0;
    public static final int INTERRUPTION_FILTER_ALL = 1;

    private record Key(String tag, int id) {}

    private final Map<String, NotificationChannel> channels = new LinkedHashMap<>();
    private final Map<String, NotificationChannelGroup> groups = new LinkedHashMap<>();
    private final Map<Key, StatusBarNotification> posted = new LinkedHashMap<>();

    NotificationManager() {}

    public boolean areNotificationsEnabled() {
        return Profile.apiLevel() < 33 || Permissions.has("POST_NOTIFICATIONS");
    }

    public int getImportance() {
        return areNotificationsEnabled() ? IMPORTANCE_UNSPECIFIED : IMPORTANCE_NONE;
    }

    public int getCurrentInterruptionFilter() {
        return INTERRUPTION_FILTER_ALL;
    }

    public boolean isNotificationPolicyAccessGranted() {
        return false;
    }

    public boolean canUseFullScreenIntent() {
        return Permissions.has("USE_FULL_SCREEN_INTENT");
    }

    /** Of a channel that exists, only the name and the description change. */
    public synchronized void createNotificationChannel(NotificationChannel channel) {
        if (channel.getGroup() != null && !groups.containsKey(channel.getGroup())) {
            throw new IllegalArgumentException("NotificationChannelGroup doesn't exist");
        }
        NotificationChannel kept = channels.computeIfAbsent(channel.getId(), id -> channel);
        kept.setName(channel.getName());
        kept.setDescription(channel.getDescription());
    }

    public void createNotificationChannels(List<NotificationChannel> all) {
        all.forEach(this::createNotificationChannel);
    }

    public synchronized NotificationChannel getNotificationChannel(String id) {
        return channels.get(id);
    }

    public synchronized List<NotificationChannel> getNotificationChannels() {
        return new ArrayList<>(channels.values());
    }

    public synchronized void deleteNotificationChannel(String id) {
        channels.remove(id);
        posted.values().removeIf(each -> Objects.equals(id, each.getNotification().getChannelId()));
    }

    public synchronized void createNotificationChannelGroup(NotificationChannelGroup group) {
        groups.put(group.getId(), group);
    }

    public void createNotificationChannelGroups(List<NotificationChannelGroup> all) {
        all.forEach(this::createNotificationChannelGroup);
    }

    public synchronized NotificationChannelGroup getNotificationChannelGroup(String id) {
        return groups.get(id);
    }

    public synchronized List<NotificationChannelGroup> getNotificationChannelGroups() {
        return new ArrayList<>(groups.values());
    }

    public synchronized void deleteNotificationChannelGroup(String id) {
        groups.remove(id);
        channels.values().removeIf(channel -> id.equals(channel.getGroup()));
    }

    public void notify(int id, Notification notification) {
        notify(null, id, notification);
    }

    /** As on Android, one that the app may not post, or that has no channel, is dropped without a word. */
    public synchronized void notify(String tag, int id, Notification notification) {
        if (areNotificationsEnabled()
                && (channels.containsKey(notification.getChannelId()) || AppManifest.targetSdk() < 26)) {
            posted.put(new Key(tag, id), new StatusBarNotification(tag, id, notification));
        }
    }

    public void cancel(int id) {
        cancel(null, id);
    }

    public synchronized void cancel(String tag, int id) {
        posted.remove(new Key(tag, id));
    }

    public synchronized void cancelAll() {
        posted.clear();
    }

    public synchronized StatusBarNotification[] getActiveNotifications() {
        return posted.values().toArray(new StatusBarNotification[0]);
    }
}
