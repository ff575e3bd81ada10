package android.view;

import dalvik.run.framework.ConstantNames;
import java.text.Normalizer;
import java.util.Objects;
import java.util.Set;

/** An event's values and the logic of modifiers. There is no keyboard, so no key has a character. */
public class KeyEvent extends InputEvent implements KeyCodes {
    public static final int ACTION_DOWN = 0;
    public static final int ACTION_UP = 1;
    public static final int ACTION_MULTIPLE = 2;
    public static final int META_ALT_ON = 0x2;
    public static final int META_ALT_LEFT_ON = 0x10;
    public static final int META_ALT_RIGHT_ON = 0x20;
    public static final int META_SHIFT_ON = 0x1;
    public static final int META_SHIFT_LEFT_ON = 0x40;
    public static final int META_SHIFT_RIGHT_ON = 0x80;
    public static final int META_SYM_ON = 0x4;
    public static final int META_FUNCTION_ON = 0x8;
    public static final int META_CTRL_ON = 0x1000;
    public static final int META_CTRL_LEFT_ON = 0x2000;
    public static final int META_CTRL_RIGHT_ON = 0x4000;
    public static final int META_META_ON = 0x10000;
    public static final int META_META_LEFT_ON = 0x20000;
    public static final int META_META_RIGHT_ON = 0x40000;
    public static final int META_CAPS_LOCK_ON = 0x100000;
    public static final int META_NUM_LOCK_ON = 0x200000;
    public static final int META_SCROLL_LOCK_ON = 0x400000;
    public static final int META_SHIFT_MASK = 0xc1;
    public static final int META_ALT_MASK = 0x32;
    public static final int META_CTRL_MASK = 0x7000;
    public static final int META_META_MASK = 0x70000;
    public static final int FLAG_WOKE_HERE = 0x1;
    public static final int FLAG_SOFT_KEYBOARD = 0x2;
    public static final int FLAG_KEEP_TOUCH_MODE = 0x4;
    public static final int FLAG_FROM_SYSTEM = 0x8;
    public static final int FLAG_EDITOR_ACTION = 0x10;
    public static final int FLAG_CANCELED = 0x20;
    public static final int FLAG_VIRTUAL_HARD_KEY = 0x40;
    public static final int FLAG_LONG_PRESS = 0x80;
    public static final int FLAG_CANCELED_LONG_PRESS = 0x100;
    public static final int FLAG_TRACKING = 0x200;
    public static final int FLAG_FALLBACK = 0x400;

    private static final String PREFIX = "KEYCODE_";
    /** Each is the bit for either side, and then the bits of both sides too. */
    private static final int[][] PAIRED_MODIFIERS = {
        {META_SHIFT_ON, META_SHIFT_MASK}, {META_ALT_ON, META_ALT_MASK}, {META_CTRL_ON, META_CTRL_MASK},
        {META_META_ON, META_META_MASK},
    };
    private static final int LOCKS = META_CAPS_LOCK_ON | META_NUM_LOCK_ON | META_SCROLL_LOCK_ON;
    /** A text field's own locks: from bit 8 on, these three. */
    private static final int[] FIELD_LOCKS = {META_CAPS_LOCK_ON, META_ALT_ON, META_SYM_ON};
    private static final String ACCENTS =
            "`^~\u00b4\u00a8\u00b8\u00af\u02c6\u02c7\u02cb\u02d8\u02d9\u02da\u02db\u02dc\u02dd";
    private static final String COMBINING =
            "\u0300\u0302\u0303\u0301\u0308\u0327\u0304\u0302\u030c\u0300\u0306\u0307\u030a\u0328\u0303\u030b";
    private static final int VIRTUAL_KEYBOARD = -1;

    private final long downTime;
    private final int code;
    private final int metaState;
    private final int deviceId;
    private final int scanCode;
    private long eventTime;
    private int action;
    private int repeatCount;
    private int flags;
    private int source;

    public KeyEvent(int action, int code) {
        this(0, 0, action, code, 0);
    }

    public KeyEvent(long downTime, long eventTime, int action, int code, int repeat) {
        this(downTime, eventTime, action, code, repeat, 0);
    }

    public KeyEvent(long downTime, long eventTime, int action, int code, int repeat, int metaState) {
        this(downTime, eventTime, action, code, repeat, metaState, VIRTUAL_KEYBOARD, 0);
    }

    public KeyEvent(long downTime, long eventTime, int action, int code, int repeat, int metaState, int deviceId,
            int scanCode) {
        this(downTime, eventTime, action, code, repeat, metaState, deviceId, scanCode, 0);
    }

    public KeyEvent(long downTime, long eventTime, int action, int code, int repeat, int metaState, int deviceId,
            int scanCode, int flags) {
        this(downTime, eventTime, action, code, repeat, metaState, deviceId, scanCode, flags, 0);
    }

    public KeyEvent(long downTime, long eventTime, int action, int code, int repeat, int metaState, int deviceId,
            int scanCode, int flags, int source) {
        this.downTime = downTime;
        this.eventTime = eventTime;
        this.action = action;
        this.code = code;
        this.repeatCount = repeat;
        this.metaState = metaState;
        this.deviceId = deviceId;
        this.scanCode = scanCode;
        this.flags = flags;
        this.source = source;
    }

    public KeyEvent(KeyEvent other) {
        this(other, other.eventTime, other.repeatCount);
    }

    public KeyEvent(KeyEvent other, long eventTime, int repeat) {
        this(other.downTime, eventTime, other.action, other.code, repeat, other.metaState, other.deviceId,
                other.scanCode, other.flags, other.source);
    }

    public static KeyEvent changeTimeRepeat(KeyEvent event, long eventTime, int repeat) {
        return new KeyEvent(event, eventTime, repeat);
    }

    public static KeyEvent changeTimeRepeat(KeyEvent event, long eventTime, int repeat, int flags) {
        return changeFlags(changeTimeRepeat(event, eventTime, repeat), flags);
    }

    public static KeyEvent changeAction(KeyEvent event, int action) {
        KeyEvent copy = new KeyEvent(event);
        copy.action = action;
        return copy;
    }

    public static KeyEvent changeFlags(KeyEvent event, int flags) {
        KeyEvent copy = new KeyEvent(event);
        copy.flags = flags;
        return copy;
    }

    public static int getMaxKeyCode() {
        return KEYCODE_MACRO_4;
    }

    public static String keyCodeToString(int code) {
        return Objects.toString(ConstantNames.nameOf(KeyCodes.class, ".*", code), Integer.toString(code));
    }

    public static int keyCodeFromString(String name) {
        if (name.matches("[0-9]{1,3}") && Integer.parseInt(name) <= getMaxKeyCode()) {
            return Integer.parseInt(name);
        }
        return ConstantNames.valueOf(KeyCodes.class, name.startsWith(PREFIX) ? name : PREFIX + name, KEYCODE_UNKNOWN);
    }

    /** The letter with that accent, or 0 if there is none. */
    public static int getDeadChar(int accent, int letter) {
        if (letter == accent || letter == ' ') {
            return accent;
        }
        int index = ACCENTS.indexOf(accent);
        String joined = index < 0
                ? "" : Normalizer.normalize("" + (char) letter + COMBINING.charAt(index), Normalizer.Form.NFC);
        return joined.length() == 1 ? joined.charAt(0) : 0;
    }

    private static boolean isBetween(int code, int first, int last) {
        return code >= first && code <= last;
    }

    public static boolean isGamepadButton(int code) {
        return isBetween(code, KEYCODE_BUTTON_A, KEYCODE_BUTTON_MODE)
                || isBetween(code, KEYCODE_BUTTON_1, KEYCODE_BUTTON_16);
    }

    public static boolean isMediaSessionKey(int code) {
        return isBetween(code, KEYCODE_MEDIA_PLAY_PAUSE, KEYCODE_MEDIA_FAST_FORWARD)
                || Set.of(KEYCODE_HEADSETHOOK, KEYCODE_MEDIA_PLAY, KEYCODE_MEDIA_PAUSE, KEYCODE_MEDIA_RECORD)
                        .contains(code);
    }

    public static boolean isModifierKey(int code) {
        return isBetween(code, KEYCODE_ALT_LEFT, KEYCODE_SHIFT_RIGHT)
                || isBetween(code, KEYCODE_META_LEFT, KEYCODE_FUNCTION)
                || Set.of(KEYCODE_CTRL_LEFT, KEYCODE_CTRL_RIGHT, KEYCODE_SYM, KEYCODE_NUM).contains(code);
    }

    public final boolean isSystem() {
        return isMediaSessionKey(code) || isBetween(code, KEYCODE_SOFT_RIGHT, KEYCODE_ENDCALL)
                || isBetween(code, KEYCODE_VOLUME_UP, KEYCODE_CAMERA)
                || isBetween(code, KEYCODE_BRIGHTNESS_DOWN, KEYCODE_MEDIA_AUDIO_TRACK)
                || isBetween(code, KEYCODE_SYSTEM_NAVIGATION_UP, KEYCODE_SYSTEM_NAVIGATION_RIGHT)
                || isBetween(code, KEYCODE_KEYBOARD_BACKLIGHT_DOWN, KEYCODE_KEYBOARD_BACKLIGHT_TOGGLE)
                || Set.of(KEYCODE_MENU, KEYCODE_RECENT_APPS, KEYCODE_VOLUME_MUTE, KEYCODE_MUTE, KEYCODE_FOCUS,
                        KEYCODE_SEARCH).contains(code);
    }

    public static int getModifierMetaStateMask() {
        return META_SHIFT_MASK | META_ALT_MASK | META_CTRL_MASK | META_META_MASK | META_SYM_ON | META_FUNCTION_ON;
    }

    public static int normalizeMetaState(int state) {
        int normal = state & (getModifierMetaStateMask() | LOCKS);
        for (int[] pair : PAIRED_MODIFIERS) {
            normal |= (state & pair[1]) != 0 ? pair[0] : 0;
        }
        for (int i = 0; i < FIELD_LOCKS.length; i++) {
            normal |= (state & 0x100 << i) != 0 ? FIELD_LOCKS[i] : 0;
        }
        return normal;
    }

    public static boolean metaStateHasNoModifiers(int state) {
        return metaStateHasModifiers(state, 0);
    }

    /** Whether just those are held. A modifier is asked for either by its side or in general. */
    public static boolean metaStateHasModifiers(int state, int wanted) {
        if ((wanted & (LOCKS | 0xf00)) != 0) {
            throw new IllegalArgumentException("modifiers must not contain a lock");
        }
        int held = normalizeMetaState(state) & getModifierMetaStateMask();
        for (int[] pair : PAIRED_MODIFIERS) {
            int sides = pair[1] & ~pair[0];
            if ((wanted & pair[0]) != 0 && (wanted & sides) != 0) {
                throw new IllegalArgumentException(
                        "modifiers must not contain a modifier combined with one of its sides");
            }
            held &= ~((wanted & sides) != 0 ? pair[0] : sides);
        }
        return held == wanted;
    }

    public final int getAction() {
        return action;
    }

    public final int getKeyCode() {
        return code;
    }

    public final int getScanCode() {
        return scanCode;
    }

    public final int getRepeatCount() {
        return repeatCount;
    }

    public final int getFlags() {
        return flags;
    }

    public final long getDownTime() {
        return downTime;
    }

    @Override
    public final long getEventTime() {
        return eventTime;
    }

    @Override
    public final int getDeviceId() {
        return deviceId;
    }

    @Override
    public final int getSource() {
        return source;
    }

    public final void setSource(int source) {
        this.source = source;
    }

    public final int getMetaState() {
        return metaState;
    }

    public final int getModifiers() {
        return normalizeMetaState(metaState) & getModifierMetaStateMask();
    }

    public final boolean hasNoModifiers() {
        return metaStateHasNoModifiers(metaState);
    }

    public final boolean hasModifiers(int wanted) {
        return metaStateHasModifiers(metaState, wanted);
    }

    public final boolean isAltPressed() {
        return (metaState & META_ALT_ON) != 0;
    }

    public final boolean isShiftPressed() {
        return (metaState & META_SHIFT_ON) != 0;
    }

    public final boolean isCtrlPressed() {
        return (metaState & META_CTRL_ON) != 0;
    }

    public final boolean isMetaPressed() {
        return (metaState & META_META_ON) != 0;
    }

    public final boolean isCapsLockOn() {
        return (metaState & META_CAPS_LOCK_ON) != 0;
    }

    public final boolean isCanceled() {
        return (flags & FLAG_CANCELED) != 0;
    }

    public final boolean isTracking() {
        return (flags & FLAG_TRACKING) != 0;
    }

    public final boolean isLongPress() {
        return (flags & FLAG_LONG_PRESS) != 0;
    }
}
