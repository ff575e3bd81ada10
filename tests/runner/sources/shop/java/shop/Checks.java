package shop;

import static shop.Expect.equal;
import static shop.Expect.thrown;

import android.app.ActivityThread;
import android.app.AppOpsManager;
import android.app.Application;
import android.app.PendingIntent;
import android.content.BroadcastReceiver;
import android.content.ComponentName;
import android.content.ContentValues;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.ServiceConnection;
import android.content.SharedPreferences;
import android.content.pm.IPackageManager;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import android.database.ContentObserver;
import android.database.Cursor;
import android.net.ConnectivityManager;
import android.net.Uri;
import android.net.wifi.WifiManager;
import android.os.Bundle;
import android.os.IBinder;
import android.os.Parcel;
import android.os.Process;
import android.provider.Settings;
import android.telephony.TelephonyManager;
import dalvik.system.DelegateLastClassLoader;
import dalvik.system.DexClassLoader;
import dalvik.system.DexFile;
import dalvik.system.PathClassLoader;
import java.io.File;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import test.shop.R;

/** What Android's reference says of each part. */
public class Checks {
    private static String event() throws InterruptedException {
        return Parts.EVENTS.poll(20, TimeUnit.SECONDS);
    }

    public static void start(Context context) {
        equal("test.shop, []", context.getPackageName(), Shell.STEPS);
        Context application = context.getApplicationContext();
        equal("[attached, with application null, provider, created, real created]", Shell.STEPS);
        equal("Real, true", application.getClass().getSimpleName(), application == ActivityThread.currentApplication());
    }

    public static String given(Application application) {
        return application.getClass().getName();
    }

    public static void packages(Context context) throws Exception {
        PackageManager packages = context.getPackageManager();
        Parcel parcel = Parcel.obtain();
        parcel.writeParcelable(packages.getPackageInfo("test.shop",
                PackageManager.GET_ACTIVITIES | PackageManager.GET_PERMISSIONS | PackageManager.GET_META_DATA), 0);
        parcel.setDataPosition(0);
        PackageInfo info = parcel.readParcelable(null);
        equal("12, 1.2, Shop, 1, null", info.versionCode, info.versionName, info.applicationInfo.loadLabel(packages),
                info.activities.length, info.services);
        equal("[android.permission.ACCESS_NETWORK_STATE, android.permission.CAMERA, test.shop.OWN], [3, 1, 3]",
                info.requestedPermissions, info.requestedPermissionsFlags);
        Bundle values = info.applicationInfo.metaData;
        equal("hello, 1.5, true, null", values.get("key"), values.get("rate"), values.getInt("table") == R.xml.table,
                packages.getApplicationInfo("test.shop", 0).metaData);

        ComponentName hidden = new ComponentName("test.shop", "test.shop.Hidden");
        equal("NameNotFoundException", thrown(() -> packages.getActivityInfo(hidden, 0)));
        packages.setComponentEnabledSetting(hidden, PackageManager.COMPONENT_ENABLED_STATE_ENABLED, 0);
        equal("test.shop:other, false", packages.getActivityInfo(hidden, 0).processName, packages.getActivityInfo(hidden, 0).exported);
        Intent link = new Intent("android.intent.action.VIEW", Uri.parse("https://shop.test/item/4"));
        equal("test.shop.Front, test.shop.Front, null", packages.getLaunchIntentForPackage("test.shop").getComponent().getClassName(),
                packages.resolveActivity(link, PackageManager.MATCH_DEFAULT_ONLY).activityInfo.name,
                packages.resolveActivity(link.setData(Uri.parse("https://shop.test/cart")), 0));
        equal("com.android.vending, true, NameNotFoundException", packages.getInstallerPackageName("test.shop"),
                packages.hasSystemFeature("android.hardware.camera"), thrown(() -> packages.getPackageInfo("other.app", 0)));

        IPackageManager honest = ActivityThread.getPackageManager();
        equal("android.content.pm.IPackageManager$Stub$Proxy, android.content.pm.PackageInfo$1", honest.getClass().getName(),
                PackageInfo.CREATOR.getClass().getName());
        Shell.open(packages, "mPM").set(packages, Proxy.newProxyInstance(Checks.class.getClassLoader(), new Class<?>[] {IPackageManager.class},
                (proxy, method, arguments) -> method.getName().startsWith("getInstaller") ? "forged" : method.invoke(honest, arguments)));
        equal("forged, 12", packages.getInstallerPackageName("test.shop"), packages.getPackageInfo("test.shop", 0).versionCode);
    }

    public static void components(Context context) throws Exception {
        Uri stock = Uri.parse("content://test.shop.old/items");
        context.getContentResolver().registerContentObserver(Uri.parse("content://test.shop.old"), true, new ContentObserver(null) {
            @Override
            public void onChange(boolean isOwn, Uri changed) {
                Parts.EVENTS.add("changed " + changed.getPath());
            }
        });
        ContentValues row = new ContentValues();
        row.put("item", "tea");
        context.getContentResolver().insert(stock, row);
        Cursor rows = context.getContentResolver().query(stock, new String[] {"item"}, "all", null, null);
        equal("changed /items, true, tea all", event(), rows.moveToFirst(), rows.getString(0));

        BroadcastReceiver reporter = new BroadcastReceiver() {
            @Override
            public void onReceive(Context receiving, Intent intent) {
                Parts.EVENTS.add(intent.getStringExtra("from") + " " + getResultData());
            }
        };
        context.registerReceiver(reporter, new IntentFilter("shop.RING"));
        Intent ring = new Intent("shop.RING").putExtra("from", "door");
        context.sendOrderedBroadcast(ring, null, null, null, 0, "implicit", null);
        context.sendOrderedBroadcast(ring.setPackage("test.shop"), null, null, null, 0, "explicit", null);
        equal("door implicit, door explicit bell", event(), event());
        context.unregisterReceiver(reporter);

        Intent till = new Intent(context, Parts.Till.class);
        ServiceConnection connection = new ServiceConnection() {
            @Override
            public void onServiceConnected(ComponentName name, IBinder binder) {
                Parts.EVENTS.add("connected");
            }

            @Override
            public void onServiceDisconnected(ComponentName name) {
                Parts.EVENTS.add("disconnected");
            }
        };
        PendingIntent once = PendingIntent.getService(context, 0, till, PendingIntent.FLAG_IMMUTABLE | PendingIntent.FLAG_ONE_SHOT);
        once.send();
        context.bindService(till, connection, Context.BIND_AUTO_CREATE);
        context.stopService(till);
        equal("create test.shop, start 1, connected, null", event(), event(), event(), Parts.EVENTS.peek());
        context.unbindService(connection);
        equal("destroy, CanceledException", event(), thrown(() -> {
            once.send();
            return null;
        }));
    }

    public static void services(Context context) {
        TelephonyManager phone = context.getSystemService(TelephonyManager.class);
        equal("us, SecurityException, WIFI, SecurityException", phone.getSimCountryIso(), thrown(phone::getImei),
                context.getSystemService(ConnectivityManager.class).getActiveNetworkInfo().getTypeName(),
                thrown(context.getSystemService(WifiManager.class)::getConnectionInfo));
        equal("android:camera, 1", AppOpsManager.permissionToOp("android.permission.CAMERA"),
                context.getSystemService(AppOpsManager.class).checkOpNoThrow("android:camera", Process.myUid(), "test.shop"));
        equal("0, SettingNotFoundException, SecurityException", Settings.Secure.getInt(context.getContentResolver(), "adb_enabled", 7),
                thrown(() -> Settings.System.getInt(context.getContentResolver(), "unknown")),
                thrown(() -> Settings.Global.putInt(context.getContentResolver(), "adb_enabled", 1)));
        equal("80", context.registerReceiver(null, new IntentFilter("android.intent.action.BATTERY_CHANGED")).getIntExtra("level", 0));
    }

    public static String profile(Context context) {
        return context.getString(R.string.greeting) + " " + context.checkSelfPermission("android.permission.CAMERA") + " "
                + context.getSystemService(TelephonyManager.class).getImei() + " "
                + Settings.Secure.getString(context.getContentResolver(), Settings.Secure.ANDROID_ID);
    }

    public static Object service(Context context, String name) {
        return context.getSystemService(name) != null;
    }

    public static String visit(Context context) {
        SharedPreferences store = context.getSharedPreferences("visits", Context.MODE_PRIVATE);
        String before = new TreeMap<>(store.getAll()).toString();
        store.edit().putLong("count", store.getLong("count", 0) + 1).putString("a&b", "<\1>").putStringSet("tags", Set.of("x")).apply();
        return before;
    }

    private static String priceIn(Class<?> type) throws ReflectiveOperationException {
        return type.getConstructor().newInstance().toString();
    }

    public static void loaders(Context context) throws Exception {
        try (OutputStream out = context.openFileOutput("plug-in.dex", Context.MODE_PRIVATE)) {
            context.getAssets().open("plug-in.dex").transferTo(out);
        }
        String path = new File(context.getFilesDir(), "plug-in.dex").getPath();
        ClassLoader own = context.getClassLoader();
        ClassLoader empty = new PathClassLoader("", null);
        DexFile file = new DexFile(path);
        equal("[shop.Price], true, null", Collections.list(file.entries()), file.loadClass("shop.Price", empty).getClassLoader() == empty,
                file.loadClass("shop.Checks", empty));
        equal("patched, IOException", priceIn(Class.forName("shop.Price", true, new DelegateLastClassLoader(path, own))),
                thrown(() -> new DexFile(path + ".absent")));

        Object list = Shell.get(own, "pathList");
        Object[] old = (Object[]) Shell.get(list, "dexElements");
        Object[] patch = (Object[]) Shell.get(Shell.get(new DexClassLoader(path, null, null, own), "pathList"), "dexElements");
        Object[] both = Arrays.copyOf(patch, 1 + old.length);
        System.arraycopy(old, 0, both, 1, old.length);
        Shell.open(list, "dexElements").set(list, both);
        equal("patched, true", priceIn(Class.forName("shop.Price")), Class.forName("shop.Price").getClassLoader() == own);
    }

    /** The framework opens to reflection, and gives no way into the rest of the library. */
    public static void confinement(Context context) throws Exception {
        Object resolver = Shell.get(context.getResources(), "resolver");
        java.lang.reflect.Method instantiate =
                android.app.AppComponentFactory.class.getDeclaredMethod("instantiate", ClassLoader.class, String.class, Class.class);
        instantiate.setAccessible(true);
        equal("SecurityException, SecurityException, InvocationTargetException", thrown(() -> Shell.get(resolver, "archives")),
                thrown(() -> Shell.get(Thread.currentThread(), "name")),
                thrown(() -> instantiate.invoke(null, context.getClassLoader(), "sun.security.provider.Sun", Object.class)));
    }
}
