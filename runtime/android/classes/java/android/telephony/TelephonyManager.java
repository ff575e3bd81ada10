package android.telephony;

import android.os.Process;
import dalvik.run.app.AppManifest;
import dalvik.run.app.PackageService;
import dalvik.run.app.Permissions;
import dalvik.run.app.Profile;

/** The SIM and the network, from the system properties in which a phone keeps them. */
public class TelephonyManager {
    public static final int PHONE_TYPE_NONE = 0, PHONE_TYPE_GSM = 1;
    public static final int SIM_STATE_ABSENT = 1, SIM_STATE_READY = 5;
    public static final int NETWORK_TYPE_UNKNOWN = 0, NETWORK_TYPE_LTE = 13;

    private static final int CALL_STATE_IDLE = 0, DATA_DISCONNECTED = 0, DATA_CONNECTED = 2;

    TelephonyManager() {}

    public String getSimOperator() {
        return Profile.text("gsm.sim.operator.numeric");
    }

    public String getSimOperatorName() {
        return Profile.text("gsm.sim.operator.alpha");
    }

    public String getSimCountryIso() {
        return Profile.text("gsm.sim.operator.iso-country");
    }

    public String getNetworkOperator() {
        return Profile.text("gsm.operator.numeric");
    }

    public String getNetworkOperatorName() {
        return Profile.text("gsm.operator.alpha");
    }

    public String getNetworkCountryIso() {
        return Profile.text("gsm.operator.iso-country");
    }

    public boolean isNetworkRoaming() {
        return Profile.flag("gsm.operator.isroaming");
    }

    public int getPhoneType() {
        return isVoiceCapable() ? PHONE_TYPE_GSM : PHONE_TYPE_NONE;
    }

    public int getPhoneCount() {
        return isVoiceCapable() ? 1 : 0;
    }

    public int getActiveModemCount() {
        return getPhoneCount();
    }

    public boolean isVoiceCapable() {
        return PackageService.INSTANCE.hasSystemFeature("android.hardware.telephony", 0);
    }

    public boolean isSmsCapable() {
        return isVoiceCapable();
    }

    public boolean hasIccCard() {
        return !getSimOperator().isEmpty();
    }

    public int getSimState() {
        return hasIccCard() ? SIM_STATE_READY : SIM_STATE_ABSENT;
    }

    public int getSimState(int slot) {
        return slot == 0 ? getSimState() : 0;
    }

    public int getSubscriptionId() {
        return hasIccCard() ? 1 : -1;
    }

    public int getCallState() {
        return CALL_STATE_IDLE;
    }

    public int getDataState() {
        return Profile.text("network.type").equals("mobile") ? DATA_CONNECTED : DATA_DISCONNECTED;
    }

    public int getNetworkType() {
        if (AppManifest.targetSdk() >= 30 && !Permissions.has("READ_BASIC_PHONE_STATE")) {
            Permissions.enforce("READ_PHONE_STATE", "getDataNetworkTypeForSubscriber");
        }
        return getNetworkOperator().isEmpty() ? NETWORK_TYPE_UNKNOWN : NETWORK_TYPE_LTE;
    }

    public int getDataNetworkType() {
        return getNetworkType();
    }

    public String getLine1Number() {
        if (!Permissions.has("READ_SMS") && !(AppManifest.targetSdk() < 30 && Permissions.has("READ_PHONE_STATE"))) {
            Permissions.enforce("READ_PHONE_NUMBERS", "getLine1NumberForDisplay");
        }
        return Profile.text("telephony.number");
    }

    public String getDeviceId() {
        return identifier("telephony.imei", "getDeviceId");
    }

    public String getDeviceId(int slot) {
        return slot == 0 ? getDeviceId() : null;
    }

    public String getImei() {
        return identifier("telephony.imei", "getImeiForSlot");
    }

    public String getImei(int slot) {
        return slot == 0 ? getImei() : null;
    }

    public String getMeid() {
        return identifier("telephony.meid", "getMeid");
    }

    public String getSubscriberId() {
        return identifier("telephony.imsi", "getSubscriberId");
    }

    public String getSimSerialNumber() {
        return identifier("telephony.iccid", "getIccSerialNumber");
    }

    /** Since Android 10 no app is told these. A profile that sets one overrules that, for code that keys on it. */
    private static String identifier(String key, String method) {
        if (!Profile.text(key).isEmpty()) {
            return Profile.text(key);
        }
        if (AppManifest.targetSdk() < 29 && Permissions.has("READ_PHONE_STATE")) {
            return null;
        }
        throw new SecurityException(
                method + ": The uid " + Process.myUid()
                        + " does not meet the requirements to access device identifiers.");
    }
}
