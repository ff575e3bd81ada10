package android.net.wifi;

import dalvik.run.app.Permissions;
import dalvik.run.app.Profile;
import java.util.Arrays;

/**
 * As on Android, an app learns the network's name only if it may know where it is, and never the hardware's address.
 */
public class WifiInfo {
    private static final String HIDDEN_ADDRESS = "02:00:00:00:00:00";

    private final boolean isConnected;

    WifiInfo(boolean isConnected) {
        this.isConnected = isConnected;
    }

    private boolean isNamed() {
        return isConnected && Permissions.has("ACCESS_FINE_LOCATION");
    }

    public String getMacAddress() {
        return HIDDEN_ADDRESS;
    }

    public String getSSID() {
        return isNamed() ? '"' + Profile.text("wifi.ssid") + '"' : "<unknown ssid>";
    }

    public String getBSSID() {
        return isNamed() ? Profile.text("wifi.bssid") : isConnected ? HIDDEN_ADDRESS : null;
    }

    public int getNetworkId() {
        return isNamed() ? 0 : -1;
    }

    public int getRssi() {
        return isConnected ? Profile.number("wifi.rssi") : -127;
    }

    /** The first byte is the lowest. */
    public int getIpAddress() {
        String address = Profile.text("wifi.address");
        if (!address.matches("[0-9]{1,3}(\\.[0-9]{1,3}){3}")) {
            throw Profile.invalid("wifi.address", "an IPv4 address");
        }
        int packed = Arrays.stream(address.split("\\.")).mapToInt(Integer::parseInt)
                .reduce(0, (high, low) -> high << 8 | low);
        return isConnected ? Integer.reverseBytes(packed) : 0;
    }
}
