package dalvik.run.app;

import android.content.res.Configuration;
import android.os.LocaleList;
import android.util.DisplayMetrics;

/** The size of the profile's display, and the configuration that follows from the profile. Nothing is ever drawn. */
public final class Screen {
    private static final int SIZE_SMALL = 1, SIZE_NORMAL = 2, SIZE_LARGE = 3, SIZE_EXTRA_LARGE = 4;
    private static final int NOT_LONG = 0x10, LONG = 0x20, NOT_ROUND = 0x100;
    private static final int PLAIN_COLOR = 0x5;
    private static final int MNC_ZERO = 0xffff;

    private Screen() {}

    public static DisplayMetrics metrics() {
        DisplayMetrics metrics = new DisplayMetrics();
        metrics.setToDefaults();
        metrics.widthPixels = Profile.number("display.width");
        metrics.heightPixels = Profile.number("display.height");
        return metrics;
    }

    public static int pixels(int dp) {
        return Math.round(dp * metrics().density);
    }

    public static LocaleList locales() {
        return LocaleList.forLanguageTags(Profile.text("persist.sys.locale"));
    }

    public static Configuration configuration() {
        DisplayMetrics metrics = metrics();
        Configuration device = new Configuration();
        device.fontScale = 1;
        device.fontWeightAdjustment = 0;
        device.densityDpi = metrics.densityDpi;
        device.screenWidthDp = Math.round(metrics.widthPixels / metrics.density);
        device.screenHeightDp = Math.round(metrics.heightPixels / metrics.density);
        device.smallestScreenWidthDp = Math.min(device.screenWidthDp, device.screenHeightDp);
        device.screenLayout =
                layout(device.smallestScreenWidthDp, Math.max(device.screenWidthDp, device.screenHeightDp));
        device.orientation = metrics.widthPixels > metrics.heightPixels
                ? Configuration.ORIENTATION_LANDSCAPE : Configuration.ORIENTATION_PORTRAIT;
        device.uiMode = Configuration.UI_MODE_TYPE_NORMAL
                | (Profile.flag("display.night") ? Configuration.UI_MODE_NIGHT_YES : Configuration.UI_MODE_NIGHT_NO);
        device.colorMode = PLAIN_COLOR;
        device.touchscreen = Configuration.TOUCHSCREEN_FINGER;
        device.keyboard = Configuration.KEYBOARD_NOKEYS;
        device.keyboardHidden = Configuration.KEYBOARDHIDDEN_NO;
        device.hardKeyboardHidden = Configuration.HARDKEYBOARDHIDDEN_YES;
        device.navigation = Configuration.NAVIGATION_NONAV;
        device.navigationHidden = Configuration.NAVIGATIONHIDDEN_YES;
        device.setLocales(locales());
        String operator = Profile.text("gsm.sim.operator.numeric");
        if (operator.matches("[0-9]{5,6}")) {
            int network = Integer.parseInt(operator.substring(3));
            device.mcc = Integer.parseInt(operator.substring(0, 3));
            device.mnc = network == 0 ? MNC_ZERO : network;
        }
        return device;
    }

    private static int layout(int shortSide, int longSide) {
        int size = longSide < 470 ? SIZE_SMALL
                : longSide >= 960 && shortSide >= 720 ? SIZE_EXTRA_LARGE
                : longSide >= 640 && shortSide >= 480 ? SIZE_LARGE : SIZE_NORMAL;
        return size | NOT_ROUND | (size != SIZE_SMALL && longSide * 3 / 5 >= shortSide - 1 ? LONG : NOT_LONG);
    }
}
