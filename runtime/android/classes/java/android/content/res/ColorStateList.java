package android.content.res;

import android.util.AttributeSet;
import android.util.TypedValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** A colour for each set of states. A negative state is one that must be absent. */
public class ColorStateList {
    private static final int COLOR = 0x010101a5, ALPHA = 0x0101031f, LIGHTNESS = 0x01010647;
    private static final int FOCUSED = 0x0101009c;
    private static final int COLOR_OF_EMPTY_LIST = 0xffff0000;

    private final int[][] states;
    private final int[] colors;

    public ColorStateList(int[][] states, int[] colors) {
        this.states = states;
        this.colors = colors;
    }

    public static ColorStateList valueOf(int color) {
        return new ColorStateList(new int[][] {{}}, new int[] {color});
    }

    public static ColorStateList createFromXml(Resources resources, XmlPullParser parser)
            throws XmlPullParserException, IOException {
        return createFromXml(resources, parser, null);
    }

    public static ColorStateList createFromXml(Resources resources, XmlPullParser parser, Resources.Theme theme)
            throws XmlPullParserException, IOException {
        while (parser.next() != XmlPullParser.START_TAG) {
            if (parser.getEventType() == XmlPullParser.END_DOCUMENT) {
                throw new XmlPullParserException("No start tag found");
            }
        }
        if (!parser.getName().equals("selector")) {
            throw new XmlPullParserException(
                    parser.getPositionDescription() + ": invalid color state list tag " + parser.getName());
        }
        List<int[]> states = new ArrayList<>();
        IntStream.Builder colors = IntStream.builder();
        AttributeSet item = (AttributeSet) parser;
        while (parser.next() != XmlPullParser.END_DOCUMENT) {
            if (parser.getEventType() == XmlPullParser.START_TAG && parser.getDepth() == 2
                    && parser.getName().equals("item")) {
                colors.add(colorOf(item, resources, theme));
                states.add(statesOf(item));
            }
        }
        return new ColorStateList(states.toArray(new int[0][]), colors.build().toArray());
    }

    private static int colorOf(AttributeSet item, Resources resources, Resources.Theme theme) {
        int[] wanted = {COLOR, ALPHA};
        TypedArray values = theme == null
                ? resources.obtainAttributes(item, wanted) : theme.obtainStyledAttributes(item, wanted, 0, 0);
        // With no theme to ask, Android too shows magenta.
        int color = values.getType(0) == TypedValue.TYPE_ATTRIBUTE ? 0xffff00ff : values.getColor(0, 0xffff00ff);
        float alpha = values.getType(1) == TypedValue.TYPE_ATTRIBUTE ? 1 : values.getFloat(1, 1);
        return withAlpha(color, Math.max(0, Math.min(255, (int) ((color >>> 24) * alpha + 0.5f))));
    }

    private static int[] statesOf(AttributeSet item) {
        IntStream.Builder states = IntStream.builder();
        for (int i = 0; i < item.getAttributeCount(); i++) {
            int id = item.getAttributeNameResource(i);
            if (id != COLOR && id != ALPHA && id != LIGHTNESS) {
                states.add(item.getAttributeBooleanValue(i, false) ? id : -id);
            }
        }
        return states.build().toArray();
    }

    private static int withAlpha(int color, int alpha) {
        return color & 0xffffff | alpha << 24;
    }

    public ColorStateList withAlpha(int alpha) {
        return new ColorStateList(states, Arrays.stream(colors).map(color -> withAlpha(color, alpha)).toArray());
    }

    public int getColorForState(int[] current, int fallback) {
        for (int i = 0; i < states.length; i++) {
            if (Arrays.stream(states[i]).allMatch(state -> state == 0 || state > 0 == has(current, Math.abs(state)))) {
                return colors[i];
            }
        }
        return fallback;
    }

    private static boolean has(int[] states, int state) {
        return states != null && Arrays.stream(states).anyMatch(each -> each == state);
    }

    /** The last that needs no state, or else the first. */
    public int getDefaultColor() {
        for (int i = states.length - 1; i >= 0; i--) {
            if (states[i].length == 0 || i == 0) {
                return colors[i];
            }
        }
        return COLOR_OF_EMPTY_LIST;
    }

    public boolean isStateful() {
        return states.length > 0 && states[0].length > 0;
    }

    public boolean hasFocusStateSpecified() {
        return Arrays.stream(states).anyMatch(set -> has(set, FOCUSED) || has(set, -FOCUSED));
    }

    public boolean isOpaque() {
        return Arrays.stream(colors).allMatch(color -> color >>> 24 == 0xff);
    }
}
