package android.net;

import android.os.Handler;
import android.os.Looper;
import dalvik.run.app.Permissions;
import dalvik.run.app.Profile;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.Stream;

/** The one network of the device profile, which never changes. Whether sockets open is the sandbox's affair. */
public class ConnectivityManager {
    public static final int TYPE_MOBILE = 0, TYPE_WIFI = 1, TYPE_VPN = 17;

    private static final int NO_NETWORK = -1;
    private static final int RESTRICT_BACKGROUND_STATUS_DISABLED = 1;
    private static final Network ONLY = new Network(100);

    private final Set<NetworkCallback> callbacks = new CopyOnWriteArraySet<>();

    /** Its hooks are empty on Android too. */
    public static class NetworkCallback {
        public NetworkCallback() {}

        public NetworkCallback(int flags) {}

        public void onAvailable(Network network) {}

        public void onCapabilitiesChanged(Network network, NetworkCapabilities capabilities) {}

        public void onBlockedStatusChanged(Network network, boolean isBlocked) {}

        public void onLosing(Network network, int millisLeft) {}

        public void onLost(Network network) {}

        public void onUnavailable() {}
    }

    ConnectivityManager() {}

    private static int activeType() {
        Permissions.enforce("ACCESS_NETWORK_STATE", "ConnectivityService");
        return switch (Profile.text("network.type")) {
            case "wifi" -> TYPE_WIFI;
            case "mobile" -> TYPE_MOBILE;
            case "none" -> NO_NETWORK;
            default -> throw Profile.invalid("network.type", "wifi, mobile or none");
        };
    }

    public Network getActiveNetwork() {
        return activeType() == NO_NETWORK ? null : ONLY;
    }

    public Network[] getAllNetworks() {
        return Stream.ofNullable(getActiveNetwork()).toArray(Network[]::new);
    }

    public NetworkInfo getActiveNetworkInfo() {
        return getNetworkInfo(activeType());
    }

    public NetworkInfo getNetworkInfo(int type) {
        return type == TYPE_MOBILE || type == TYPE_WIFI || type == TYPE_VPN
                ? new NetworkInfo(type, type == activeType()) : null;
    }

    public NetworkInfo getNetworkInfo(Network network) {
        return ONLY.equals(network) ? getActiveNetworkInfo() : null;
    }

    public NetworkInfo[] getAllNetworkInfo() {
        return new NetworkInfo[] {getNetworkInfo(TYPE_MOBILE), getNetworkInfo(TYPE_WIFI), getNetworkInfo(TYPE_VPN)};
    }

    public NetworkCapabilities getNetworkCapabilities(Network network) {
        return network != null && network.equals(getActiveNetwork())
                ? new NetworkCapabilities(activeType() == TYPE_WIFI) : null;
    }

    public boolean isActiveNetworkMetered() {
        return activeType() != TYPE_WIFI;
    }

    public int getRestrictBackgroundStatus() {
        return RESTRICT_BACKGROUND_STATUS_DISABLED;
    }

    public void registerDefaultNetworkCallback(NetworkCallback callback) {
        registerNetworkCallback(new NetworkRequest.Builder().build(), callback);
    }

    public void registerDefaultNetworkCallback(NetworkCallback callback, Handler handler) {
        registerNetworkCallback(new NetworkRequest.Builder().build(), callback, handler);
    }

    public void registerNetworkCallback(NetworkRequest request, NetworkCallback callback) {
        registerNetworkCallback(request, callback, new Handler(Looper.getMainLooper()));
    }

    public void registerNetworkCallback(NetworkRequest request, NetworkCallback callback, Handler handler) {
        NetworkCapabilities capabilities = getNetworkCapabilities(getActiveNetwork());
        callbacks.add(callback);
        handler.post(() -> {
            if (callbacks.contains(callback) && request.canBeSatisfiedBy(capabilities)) {
                callback.onAvailable(ONLY);
                callback.onCapabilitiesChanged(ONLY, capabilities);
                callback.onBlockedStatusChanged(ONLY, false);
            }
        });
    }

    public void unregisterNetworkCallback(NetworkCallback callback) {
        if (!callbacks.remove(callback)) {
            throw new IllegalArgumentException("NetworkCallback was not registered");
        }
    }
}
