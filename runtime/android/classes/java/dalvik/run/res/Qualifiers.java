package dalvik.run.res;

import android.content.res.Configuration;
import android.util.DisplayMetrics;
import java.util.Locale;

/** The configuration that some resources are for, such as {@code values-fi-land-v26}. Zero means any. */
final class Qualifiers {
    private static final int KNOWN_SIZE = 52;
    private static final int ANY_DENSITY = 0xfffe;
    private static final int NORMAL_SCREEN = 2;
    private static final int KEYS_EXPOSED = 1, KEYS_SOFT = 3;

    /** Older files have fewer fields, and newer ones more. */
    private final int[] bytes = new int[KNOWN_SIZE];

    final Locale locale;
    final int density;

    Qualifiers(Chunk chunk, int at) {
        long size = Math.min(Integer.toUnsignedLong(chunk.i32(at)), Math.min(KNOWN_SIZE, chunk.size - at));
        for (int i = 0; i < size; i++) {
            bytes[i] = chunk.u8(at + i);
        }
        density = u16(14);
        locale = LocaleRank.of(code(8, 'a'), letters(36, 4), code(10, '0'), letters(40, 8));
    }

    private int u16(int at) {
        return bytes[at] | bytes[at + 1] << 8;
    }

    private String letters(int at, int most) {
        StringBuilder text = new StringBuilder();
        for (int i = at; i < at + most && bytes[i] != 0; i++) {
            text.append((char) bytes[i]);
        }
        return text.toString();
    }

    /** Two letters, or three that are packed into five bits each. */
    private String code(int at, char first) {
        if (bytes[at] < 0x80) {
            return letters(at, 2);
        }
        int packed = bytes[at] << 8 | bytes[at + 1];
        return new String(
                new int[] {first + (packed & 31), first + (packed >> 5 & 31), first + (packed >> 10 & 31)}, 0, 3);
    }

    /**
     * How well it suits a device, as numbers in the order of precedence of Android's qualifiers, where more is better.
     * Null if it contradicts the device.
     */
    int[] rank(Configuration device, Locale wanted, int apiLevel) {
        int keys = bytes[18] & 3;
        int deviceKeys = device.keyboardHidden == Configuration.KEYBOARDHIDDEN_NO
                && device.hardKeyboardHidden == Configuration.HARDKEYBOARDHIDDEN_YES
                ? KEYS_SOFT : device.keyboardHidden;
        int[] rank = {
            same(u16(4), device.mcc),
            same(u16(6), device.mnc),
            LocaleRank.rank(locale, wanted),
            same(bytes[19], device.getGrammaticalGender()),
            same(bytes[28] & 0xc0, device.screenLayout & 0xc0),
            atMost(u16(30), device.smallestScreenWidthDp),
            u16(32) > device.screenWidthDp || u16(34) > device.screenHeightDp ? -1 : u16(32) + u16(34),
            screenSize(bytes[28] & 0xf, device.screenLayout & 0xf),
            same(bytes[28] & 0x30, device.screenLayout & 0x30),
            same(bytes[48] & 3, device.screenLayout >> 8 & 3),
            same(bytes[49] & 3, device.colorMode & 3),
            same(bytes[49] & 0xc, device.colorMode & 0xc),
            same(bytes[12], device.orientation),
            same(bytes[29] & 0xf, device.uiMode & 0xf),
            same(bytes[29] & 0x30, device.uiMode & 0x30),
            density(device.densityDpi),
            same(bytes[13], device.touchscreen),
            keys == KEYS_EXPOSED && deviceKeys == KEYS_SOFT ? 1 : 2 * same(keys, deviceKeys),
            same(bytes[18] >> 2 & 3, device.navigationHidden),
            same(bytes[16], device.keyboard),
            same(bytes[17], device.navigation),
            atMost(u16(24), apiLevel),
        };
        for (int part : rank) {
            if (part < 0) {
                return null;
            }
        }
        return rank;
    }

    private static int same(int own, int device) {
        return own == 0 ? 0 : own == device ? 1 : -1;
    }

    private static int atMost(int own, int device) {
        return own <= device ? own : -1;
    }

    /** Resources for no size count as normal ones, so that those for small screens do not beat them. */
    private static int screenSize(int own, int device) {
        if (own == 0) {
            return device >= NORMAL_SCREEN ? 2 * NORMAL_SCREEN : 0;
        }
        return own <= device ? 2 * own + 1 : -1;
    }

    /** Any density will do, since images can be scaled. Down is better than up, and a vector is best. */
    private int density(int device) {
        int own = density == 0 ? DisplayMetrics.DENSITY_DEFAULT : density;
        return own == ANY_DENSITY ? Integer.MAX_VALUE : own >= device ? 0x20000 - own : own;
    }
}
