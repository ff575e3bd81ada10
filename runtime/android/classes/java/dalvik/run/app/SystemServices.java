package dalvik.run.app;

import android.content.Context;
import dalvik.run.ApplicationLoader;
import dalvik.run.Missing;
import dalvik.run.OwnMemory;
import java.lang.reflect.Constructor;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What {@code Context.getSystemService} gives. Every service of a phone is named, so that one that we lack fails by
 * name.
 */
public final class SystemServices {
    private static final String TABLE = """
            accessibility view.accessibility.AccessibilityManager, account accounts.AccountManager,
            activity app.ActivityManager, alarm app.AlarmManager, appops app.AppOpsManager,
            appwidget appwidget.AppWidgetManager, audio media.AudioManager, autofill view.autofill.AutofillManager,
            batterymanager os.BatteryManager, biometric hardware.biometrics.BiometricManager,
            bluetooth bluetooth.BluetoothManager, camera hardware.camera2.CameraManager,
            captioning view.accessibility.CaptioningManager, carrier_config telephony.CarrierConfigManager,
            clipboard content.ClipboardManager, companiondevice companion.CompanionDeviceManager,
            connectivity net.ConnectivityManager, consumer_ir hardware.ConsumerIrManager,
            credential credentials.CredentialManager, crossprofileapps content.pm.CrossProfileApps,
            device_policy app.admin.DevicePolicyManager, display hardware.display.DisplayManager,
            domain_verification content.pm.verify.domain.DomainVerificationManager, download app.DownloadManager,
            dropbox os.DropBoxManager, euicc telephony.euicc.EuiccManager,
            fingerprint hardware.fingerprint.FingerprintManager, game app.GameManager,
            grammatical_inflection app.GrammaticalInflectionManager,
            hardware_properties os.HardwarePropertiesManager, input hardware.input.InputManager,
            input_method view.inputmethod.InputMethodManager, jobscheduler app.job.JobScheduler,
            keyguard app.KeyguardManager, launcherapps content.pm.LauncherApps,
            layout_inflater view.LayoutInflater, locale app.LocaleManager, location location.LocationManager,
            media_metrics media.metrics.MediaMetricsManager,
            media_projection media.projection.MediaProjectionManager, media_router media.MediaRouter,
            media_session media.session.MediaSessionManager, midi media.midi.MidiManager,
            netstats app.usage.NetworkStatsManager, nfc nfc.NfcManager, notification app.NotificationManager,
            performance_hint os.PerformanceHintManager, phone telephony.TelephonyManager, power os.PowerManager,
            print print.PrintManager, restrictions content.RestrictionsManager, role app.role.RoleManager,
            search app.SearchManager, sensor hardware.SensorManager, servicediscovery net.nsd.NsdManager,
            shortcut content.pm.ShortcutManager, sms telephony.SmsManager, statusbar app.StatusBarManager,
            storage os.storage.StorageManager, storagestats app.usage.StorageStatsManager,
            systemhealth os.health.SystemHealthManager, telecom telecom.TelecomManager,
            telephony_subscription_service telephony.SubscriptionManager,
            textclassification view.textclassifier.TextClassificationManager,
            textservices view.textservice.TextServicesManager, uimode app.UiModeManager,
            usagestats app.usage.UsageStatsManager, usb hardware.usb.UsbManager, user os.UserManager,
            vibrator os.Vibrator, vibrator_manager os.VibratorManager, vpn_management net.VpnManager,
            wallpaper app.WallpaperManager, wifi net.wifi.WifiManager, wifiaware net.wifi.aware.WifiAwareManager,
            wifip2p net.wifi.p2p.WifiP2pManager, wifirtt net.wifi.rtt.WifiRttManager, window view.WindowManager""";

    private static final Map<String, String> CLASSES = new HashMap<>();
    private static final Map<String, Object> MADE = new ConcurrentHashMap<>();

    static {
        for (String row : TABLE.split(",")) {
            String[] cells = row.strip().split(" ");
            CLASSES.put(cells[0], "android." + cells[1]);
        }
    }

    private SystemServices() {}

    public static String nameOf(Class<?> type) {
        return CLASSES.keySet().stream().filter(name -> CLASSES.get(name).equals(type.getName())).findFirst()
                .orElse(null);
    }

    /** Null if a phone has none of that name. */
    public static Object get(String name, Context context) {
        String className = CLASSES.get(name);
        if (className != null && !MADE.containsKey(name)) {
            MADE.putIfAbsent(name, make(className, context));
        }
        return className == null ? null : MADE.get(name);
    }

    /** The class may be the user's, or one that a stub has made, which has no constructor. */
    private static Object make(String className, Context context) {
        try {
            Class<?> type = Class.forName(className, true, ApplicationLoader.get());
            if (type.isInterface()) {
                type = Class.forName(className + "Impl", true, ApplicationLoader.get());
            }
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                List<Class<?>> parameters = List.of(constructor.getParameterTypes());
                if (parameters.isEmpty() || parameters.equals(List.of(Context.class))) {
                    constructor.setAccessible(true);
                    return parameters.isEmpty() ? constructor.newInstance() : constructor.newInstance(context);
                }
            }
            return OwnMemory.allocate(type);
        } catch (ClassNotFoundException lacking) {
            Missing.note(className);
            throw new NoClassDefFoundError(className.replace('.', '/'));
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException("cannot make the service " + className, failure);
        }
    }
}
