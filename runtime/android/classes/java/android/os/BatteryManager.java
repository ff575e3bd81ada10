package android.os;

import android.content.Intent;
import dalvik.run.app.Profile;

public class BatteryManager {
    /** Not in Android's API, which has it in {@code Intent}. */
    public static final String CHANGED = "android.intent.action.BATTERY_CHANGED";

    private static final int PROPERTY_CAPACITY = 4, PROPERTY_STATUS = 6;
    private static final int STATUS_CHARGING = 2, STATUS_DISCHARGING = 3, HEALTH_GOOD = 2, PLUGGED_AC = 1;

    BatteryManager() {}

    public boolean isCharging() {
        return Profile.flag("battery.charging");
    }

    /** The smallest number means that the device does not measure it. */
    public int getIntProperty(int id) {
        return switch (id) {
            case PROPERTY_CAPACITY -> Profile.number("battery.level");
            case PROPERTY_STATUS -> isCharging() ? STATUS_CHARGING : STATUS_DISCHARGING;
            default -> Integer.MIN_VALUE;
        };
    }

    public long getLongProperty(int id) {
        return getIntProperty(id) == Integer.MIN_VALUE ? Long.MIN_VALUE : getIntProperty(id);
    }

    /** Not in Android's API. */
    public static Intent stickyBroadcast() {
        BatteryManager battery = new BatteryManager();
        return new Intent(CHANGED)
                .putExtra("present", true)
                .putExtra("level", battery.getIntProperty(PROPERTY_CAPACITY))
                .putExtra("scale", 100)
                .putExtra("status", battery.getIntProperty(PROPERTY_STATUS))
                .putExtra("plugged", battery.isCharging() ? PLUGGED_AC : 0)
                .putExtra("health", HEALTH_GOOD)
                .putExtra("temperature", Profile.number("battery.temperature"))
                .putExtra("voltage", Profile.number("battery.voltage"));
    }
}
