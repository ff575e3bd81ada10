package android.net.wifi;

import dalvik.run.app.Permissions;
import dalvik.run.app.Profile;

public class WifiManager {
    private static final int WIFI_STATE_DISABLED = 1, WIFI_STATE_ENABLED = 3;
    private static final int WEAKEST = -100, STRONGEST = -55;

    WifiManager() {}

    public boolean isWifiEnabled() {
        Permissions.enforce("ACCESS_WIFI_STATE", "WifiService");
        return Profile.text("network.type").equals("wifi");
    }

    public int getWifiState() {
        return isWifiEnabled() ? WIFI_STATE_ENABLED : WIFI_STATE_DISABLED;
    }

    public WifiInfo getConnectionInfo() {
        return new WifiInfo(isWifiEnabled());
    }

    public static int calculateSignalLevel(int rssi, int levels) {
        return (Math.max(WEAKEST, Math.min(STRONGEST, rssi)) - WEAKEST) * (levels - 1) / (STRONGEST - WEAKEST);
    }
}
