package android.app;

import android.content.Context;
import android.net.Uri;
import android.os.Bundle;

/** A notification's plain contents. Styles, actions and images are not here. */
public class Notification {
    private static final int ONGOING = 0x2, ONLY_ALERT_ONCE = 0x8, AUTO_CANCEL = 0x10, LOCAL_ONLY = 0x100,
            GROUP_SUMMARY = 0x200;

    public long when = System.currentTimeMillis();
    public int icon;
    public int iconLevel;
    public int number;
    public int flags;
    public int defaults;
    public int priority;
    public int color;
    public int visibility;
    public String category;
    public CharSequence tickerText;
    public Uri sound;
    public long[] vibrate;
    public PendingIntent contentIntent;
    public PendingIntent deleteIntent;
    public Bundle extras = new Bundle();
    private String channelId;
    private String group;

    public String getChannelId() {
        return channelId;
    }

    public String getGroup() {
        return group;
    }

    public static class Builder {
        private final Notification made = new Notification();

        public Builder(Context context) {}

        public Builder(Context context, String channelId) {
            made.channelId = channelId;
        }

        public Builder setChannelId(String channelId) {
            made.channelId = channelId;
            return this;
        }

        public Builder setWhen(long when) {
            made.when = when;
            return this;
        }

        public Builder setSmallIcon(int icon) {
            made.icon = icon;
            return this;
        }

        public Builder setNumber(int number) {
            made.number = number;
            return this;
        }

        public Builder setDefaults(int defaults) {
            made.defaults = defaults;
            return this;
        }

        public Builder setPriority(int priority) {
            made.priority = priority;
            return this;
        }

        public Builder setColor(int color) {
            made.color = color;
            return this;
        }

        public Builder setVisibility(int visibility) {
            made.visibility = visibility;
            return this;
        }

        public Builder setCategory(String category) {
            made.category = category;
            return this;
        }

        public Builder setGroup(String group) {
            made.group = group;
            return this;
        }

        public Builder setTicker(CharSequence tickerText) {
            made.tickerText = tickerText;
            return this;
        }

        public Builder setSound(Uri sound) {
            made.sound = sound;
            return this;
        }

        public Builder setVibrate(long[] vibrate) {
            made.vibrate = vibrate;
            return this;
        }

        public Builder setContentIntent(PendingIntent contentIntent) {
            made.contentIntent = contentIntent;
            return this;
        }

        public Builder setDeleteIntent(PendingIntent deleteIntent) {
            made.deleteIntent = deleteIntent;
            return this;
        }

        public Builder setContentTitle(CharSequence text) {
            made.extras.putCharSequence("android.title", text);
            return this;
        }

        public Builder setContentText(CharSequence text) {
            made.extras.putCharSequence("android.text", text);
            return this;
        }

        public Builder setSubText(CharSequence text) {
            made.extras.putCharSequence("android.subText", text);
            return this;
        }

        public Builder setContentInfo(CharSequence text) {
            made.extras.putCharSequence("android.infoText", text);
            return this;
        }

        public Builder setShowWhen(boolean shows) {
            made.extras.putBoolean("android.showWhen", shows);
            return this;
        }

        public Builder setOngoing(boolean isSet) {
            return setFlag(ONGOING, isSet);
        }

        public Builder setOnlyAlertOnce(boolean isSet) {
            return setFlag(ONLY_ALERT_ONCE, isSet);
        }

        public Builder setAutoCancel(boolean isSet) {
            return setFlag(AUTO_CANCEL, isSet);
        }

        public Builder setLocalOnly(boolean isSet) {
            return setFlag(LOCAL_ONLY, isSet);
        }

        public Builder setGroupSummary(boolean isSet) {
            return setFlag(GROUP_SUMMARY, isSet);
        }

        public Builder setFlag(int flag, boolean isSet) {
            made.flags = isSet ? made.flags | flag : made.flags & ~flag;
            return this;
        }

        public Notification build() {
            return made;
        }
    }
}
