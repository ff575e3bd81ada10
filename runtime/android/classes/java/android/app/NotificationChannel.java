package android.app;

public final class NotificationChannel {
    private static final int NO_OVERRIDE = -1000;

    private final String id;
    private CharSequence name;
    private int importance;
    private String description;
    private String group;
    private boolean showsBadge = true;
    private boolean bypassesDnd;
    private boolean showsLights;
    private int lightColor;
    private boolean vibrates;
    private long[] vibrationPattern;
    private int visibility = NO_OVERRIDE;

    public NotificationChannel(String id, CharSequence name, int importance) {
        this.id = id;
        this.name = name;
        this.importance = importance;
    }

    public String getId() {
        return id;
    }

    public CharSequence getName() {
        return name;
    }

    public void setName(CharSequence name) {
        this.name = name;
    }

    public int getImportance() {
        return importance;
    }

    public void setImportance(int importance) {
        this.importance = importance;
    }

    public String getDescription() {
        return description;
    }

    public void setDescription(String description) {
        this.description = description;
    }

    public String getGroup() {
        return group;
    }

    public void setGroup(String group) {
        this.group = group;
    }

    public boolean canShowBadge() {
        return showsBadge;
    }

    public void setShowBadge(boolean showsBadge) {
        this.showsBadge = showsBadge;
    }

    public boolean canBypassDnd() {
        return bypassesDnd;
    }

    public void setBypassDnd(boolean bypassesDnd) {
        this.bypassesDnd = bypassesDnd;
    }

    public boolean shouldShowLights() {
        return showsLights;
    }

    public void enableLights(boolean showsLights) {
        this.showsLights = showsLights;
    }

    public int getLightColor() {
        return lightColor;
    }

    public void setLightColor(int lightColor) {
        this.lightColor = lightColor;
    }

    public boolean shouldVibrate() {
        return vibrates;
    }

    public void enableVibration(boolean vibrates) {
        this.vibrates = vibrates;
    }

    public long[] getVibrationPattern() {
        return vibrationPattern;
    }

    public int getLockscreenVisibility() {
        return visibility;
    }

    public void setLockscreenVisibility(int visibility) {
        this.visibility = visibility;
    }

    public void setVibrationPattern(long[] pattern) {
        vibrates = pattern != null && pattern.length > 0;
        vibrationPattern = pattern;
    }
}
