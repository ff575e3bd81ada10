package android.net;

import android.telephony.TelephonyManager;
import dalvik.run.app.Profile;

public class NetworkInfo {
    public enum State { CONNECTING, CONNECTED, SUSPENDED, DISCONNECTING, DISCONNECTED, UNKNOWN }

    public enum DetailedState {
        IDLE, SCANNING, CONNECTING, AUTHENTICATING, OBTAINING_IPADDR, CONNECTED, SUSPENDED, DISCONNECTING, DISCONNECTED,
                FAILED,
        BLOCKED, VERIFYING_POOR_LINK, CAPTIVE_PORTAL_CHECK
    }

    private final int type;
    private final boolean isConnected;

    NetworkInfo(int type, boolean isConnected) {
        this.type = type;
        this.isConnected = isConnected;
    }

    public int getType() {
        return type;
    }

    public String getTypeName() {
        return type == ConnectivityManager.TYPE_WIFI ? "WIFI"
                : type == ConnectivityManager.TYPE_MOBILE ? "MOBILE" : "VPN";
    }

    public int getSubtype() {
        return type == ConnectivityManager.TYPE_MOBILE && isConnected ? TelephonyManager.NETWORK_TYPE_LTE : 0;
    }

    public String getSubtypeName() {
        return getSubtype() == 0 ? "" : "LTE";
    }

    public boolean isConnected() {
        return isConnected;
    }

    public boolean isConnectedOrConnecting() {
        return isConnected;
    }

    public boolean isAvailable() {
        return true;
    }

    public boolean isFailover() {
        return false;
    }

    public boolean isRoaming() {
        return getSubtype() != 0 && Profile.flag("gsm.operator.isroaming");
    }

    public State getState() {
        return isConnected ? State.CONNECTED : State.DISCONNECTED;
    }

    public DetailedState getDetailedState() {
        return isConnected ? DetailedState.CONNECTED : DetailedState.DISCONNECTED;
    }

    public String getExtraInfo() {
        return null;
    }

    public String getReason() {
        return null;
    }
}
