package android.net;

import dalvik.run.app.Profile;
import java.util.Set;

public final class NetworkCapabilities {
    public static final int TRANSPORT_CELLULAR = 0, TRANSPORT_WIFI = 1;

    private static final int NOT_METERED = 11;

    /**
     * Internet, not restricted, trusted, not a VPN, validated, not roaming, foreground, not congested, not suspended.
     */
    private static final Set<Integer> OF_ANY_NETWORK = Set.of(12, 13, 14, 15, 16, 18, 19, 20, 21);

    private final boolean isWifi;

    NetworkCapabilities(boolean isWifi) {
        this.isWifi = isWifi;
    }

    public boolean hasTransport(int transport) {
        return transport == (isWifi ? TRANSPORT_WIFI : TRANSPORT_CELLULAR);
    }

    public boolean hasCapability(int capability) {
        return OF_ANY_NETWORK.contains(capability) || isWifi && capability == NOT_METERED;
    }

    public int getLinkDownstreamBandwidthKbps() {
        return Profile.number("network.down_kbps");
    }

    public int getLinkUpstreamBandwidthKbps() {
        return Profile.number("network.up_kbps");
    }
}
