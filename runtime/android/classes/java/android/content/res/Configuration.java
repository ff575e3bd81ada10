package android.content.res;

import android.os.LocaleList;
import android.os.Parcel;
import android.os.Parcelable;
import android.text.TextUtils;
import dalvik.run.app.Structs;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;

/** What resources are chosen by. Zero means undefined. */
public final class Configuration implements Parcelable, Comparable<Configuration> {
    public static final int ORIENTATION_PORTRAIT = 1, ORIENTATION_LANDSCAPE = 2;
    public static final int TOUCHSCREEN_FINGER = 3, KEYBOARD_NOKEYS = 1, NAVIGATION_NONAV = 1;
    public static final int KEYBOARDHIDDEN_NO = 1, HARDKEYBOARDHIDDEN_YES = 2, NAVIGATIONHIDDEN_YES = 2;
    public static final int UI_MODE_TYPE_MASK = 0xf, UI_MODE_TYPE_NORMAL = 1;
    public static final int UI_MODE_NIGHT_MASK = 0x30, UI_MODE_NIGHT_NO = 0x10, UI_MODE_NIGHT_YES = 0x20;
    public static final int SCREENLAYOUT_SIZE_MASK = 0xf, SCREENLAYOUT_LONG_MASK = 0x30,
            SCREENLAYOUT_ROUND_MASK = 0x300;
    public static final int SCREENLAYOUT_LAYOUTDIR_MASK = 0xc0, SCREENLAYOUT_LAYOUTDIR_LTR = 0x40,
            SCREENLAYOUT_LAYOUTDIR_RTL = 0x80;
    public static final int FONT_WEIGHT_ADJUSTMENT_UNDEFINED = Integer.MAX_VALUE;
    public static final Creator<Configuration> CREATOR = Structs.creator(Configuration.class);

    /** The kinds of change, which are {@code ActivityInfo}'s constants. */
    private static final int MCC = 1, MNC = 2, LOCALE = 4, TOUCHSCREEN = 8, KEYBOARD = 0x10, KEYBOARD_HIDDEN = 0x20;
    private static final int NAVIGATION = 0x40, ORIENTATION = 0x80, SCREEN_LAYOUT = 0x100, UI_MODE = 0x200,
            SCREEN_SIZE = 0x400;
    private static final int SMALLEST_SIZE = 0x800, DENSITY = 0x1000, LAYOUT_DIRECTION = 0x2000, COLOR_MODE = 0x4000;
    private static final int FONT_WEIGHT = 0x10000000, FONT_SCALE = 0x40000000;

    public float fontScale;
    public int mcc;
    public int mnc;
    public Locale locale;
    public int screenLayout;
    public int colorMode;
    public int touchscreen;
    public int keyboard;
    public int keyboardHidden;
    public int hardKeyboardHidden;
    public int navigation;
    public int navigationHidden;
    public int orientation;
    public int uiMode;
    public int screenWidthDp;
    public int screenHeightDp;
    public int smallestScreenWidthDp;
    public int densityDpi;
    public int fontWeightAdjustment = FONT_WEIGHT_ADJUSTMENT_UNDEFINED;
    private LocaleList mLocaleList = LocaleList.getEmptyLocaleList();

    public Configuration() {}

    public Configuration(Configuration other) {
        setTo(other);
    }

    public void setTo(Configuration other) {
        Structs.copy(Configuration.class, other, this);
    }

    public void unset() {
        setTo(new Configuration());
    }

    public void setToDefaults() {
        unset();
        fontScale = 1;
    }

    /** Apps also assign to {@link #locale}, which then wins. */
    public LocaleList getLocales() {
        if (!Objects.equals(locale, mLocaleList.get(0))) {
            mLocaleList = locale == null ? LocaleList.getEmptyLocaleList() : new LocaleList(locale);
        }
        return mLocaleList;
    }

    public void setLocales(LocaleList locales) {
        mLocaleList = locales == null ? LocaleList.getEmptyLocaleList() : locales;
        locale = mLocaleList.get(0);
        setLayoutDirection(locale);
    }

    public void setLocale(Locale locale) {
        setLocales(locale == null ? null : new LocaleList(locale));
    }

    public int getLayoutDirection() {
        return (screenLayout & SCREENLAYOUT_LAYOUTDIR_MASK) == SCREENLAYOUT_LAYOUTDIR_RTL ? 1 : 0;
    }

    public void setLayoutDirection(Locale locale) {
        boolean isRightToLeft = TextUtils.getLayoutDirectionFromLocale(locale) == 1;
        screenLayout &= ~SCREENLAYOUT_LAYOUTDIR_MASK;
        screenLayout |= isRightToLeft ? SCREENLAYOUT_LAYOUTDIR_RTL : SCREENLAYOUT_LAYOUTDIR_LTR;
    }

    /** Not specified: no user has chosen one. */
    public int getGrammaticalGender() {
        return 0;
    }

    public boolean isLayoutSizeAtLeast(int size) {
        int own = screenLayout & SCREENLAYOUT_SIZE_MASK;
        return own != 0 && own >= size;
    }

    public boolean isNightModeActive() {
        return (uiMode & UI_MODE_NIGHT_MASK) == UI_MODE_NIGHT_YES;
    }

    public boolean isScreenRound() {
        return (screenLayout & SCREENLAYOUT_ROUND_MASK) == 0x200;
    }

    public boolean isScreenWideColorGamut() {
        return (colorMode & 3) == 2;
    }

    public boolean isScreenHdr() {
        return (colorMode & 0xc) == 8;
    }

    /** Takes what {@code delta} defines, and gives the kinds of change that made. */
    public int updateFrom(Configuration delta) {
        Changes changes = new Changes();
        if (delta.fontScale > 0 && delta.fontScale != fontScale) {
            fontScale = delta.fontScale;
            changes.kinds |= FONT_SCALE;
        }
        if (delta.fontWeightAdjustment != FONT_WEIGHT_ADJUSTMENT_UNDEFINED
                && delta.fontWeightAdjustment != fontWeightAdjustment) {
            fontWeightAdjustment = delta.fontWeightAdjustment;
            changes.kinds |= FONT_WEIGHT;
        }
        if (!delta.getLocales().isEmpty() && !delta.getLocales().equals(getLocales())) {
            changes.kinds |= delta.locale.equals(locale) ? LOCALE : LOCALE | LAYOUT_DIRECTION;
            setLocales(delta.getLocales());
        }
        mcc = changes.take(mcc, delta.mcc, MCC);
        mnc = changes.take(mnc, delta.mnc, MNC);
        touchscreen = changes.take(touchscreen, delta.touchscreen, TOUCHSCREEN);
        keyboard = changes.take(keyboard, delta.keyboard, KEYBOARD);
        keyboardHidden = changes.take(keyboardHidden, delta.keyboardHidden, KEYBOARD_HIDDEN);
        hardKeyboardHidden = changes.take(hardKeyboardHidden, delta.hardKeyboardHidden, KEYBOARD_HIDDEN);
        navigation = changes.take(navigation, delta.navigation, NAVIGATION);
        navigationHidden = changes.take(navigationHidden, delta.navigationHidden, KEYBOARD_HIDDEN);
        orientation = changes.take(orientation, delta.orientation, ORIENTATION);
        screenLayout =
                changes.takeParts(screenLayout, delta.screenLayout, LAYOUT_DIRECTION, SCREENLAYOUT_LAYOUTDIR_MASK);
        screenLayout = changes.takeParts(screenLayout, delta.screenLayout, SCREEN_LAYOUT,
                SCREENLAYOUT_SIZE_MASK, SCREENLAYOUT_LONG_MASK, SCREENLAYOUT_ROUND_MASK);
        colorMode = changes.takeParts(colorMode, delta.colorMode, COLOR_MODE, 3, 0xc);
        uiMode = changes.takeParts(uiMode, delta.uiMode, UI_MODE, UI_MODE_TYPE_MASK, UI_MODE_NIGHT_MASK);
        screenWidthDp = changes.take(screenWidthDp, delta.screenWidthDp, SCREEN_SIZE);
        screenHeightDp = changes.take(screenHeightDp, delta.screenHeightDp, SCREEN_SIZE);
        smallestScreenWidthDp = changes.take(smallestScreenWidthDp, delta.smallestScreenWidthDp, SMALLEST_SIZE);
        densityDpi = changes.take(densityDpi, delta.densityDpi, DENSITY);
        return changes.kinds;
    }

    private static final class Changes {
        int kinds;

        int take(int own, int offered, int kind) {
            kinds |= offered != 0 && offered != own ? kind : 0;
            return offered != 0 ? offered : own;
        }

        int takeParts(int own, int offered, int kind, int... masks) {
            for (int mask : masks) {
                own = own & ~mask | take(own & mask, offered & mask, kind);
            }
            return own;
        }
    }

    public int diff(Configuration delta) {
        return new Configuration(this).updateFrom(delta);
    }

    public static boolean needNewResources(int changes, int interesting) {
        return (changes & (interesting | FONT_SCALE | Integer.MIN_VALUE)) != 0;
    }

    private int[] numbers() {
        return new int[] {Float.floatToIntBits(fontScale), mcc, mnc, touchscreen, keyboard, keyboardHidden,
                hardKeyboardHidden,
            navigation, navigationHidden, orientation, colorMode, screenLayout, uiMode, screenWidthDp, screenHeightDp,
            smallestScreenWidthDp, densityDpi, fontWeightAdjustment};
    }

    @Override
    public int compareTo(Configuration other) {
        int order = Arrays.compare(numbers(), other.numbers());
        return order != 0 ? order : getLocales().toLanguageTags().compareTo(other.getLocales().toLanguageTags());
    }

    public boolean equals(Configuration other) {
        return other != null && compareTo(other) == 0;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Configuration configuration && equals(configuration);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(numbers()) + getLocales().hashCode();
    }

    @Override
    public String toString() {
        return "{" + fontScale + " " + mcc + "mcc" + mnc + "mnc " + getLocales() + " sw" + smallestScreenWidthDp
                + "dp w"
                + screenWidthDp + "dp h" + screenHeightDp + "dp " + densityDpi + "dpi}";
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel parcel, int flags) {
        Structs.write(this, parcel);
    }
}
