package android.graphics;

import dalvik.run.Missing;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** Colours in sRGB: as an int, as that int in the top half of a long, or as four floats. */
public class Color {
    public static final int BLACK = 0xff000000;
    public static final int DKGRAY = 0xff444444;
    public static final int GRAY = 0xff888888;
    public static final int LTGRAY = 0xffcccccc;
    public static final int WHITE = 0xffffffff;
    public static final int RED = 0xffff0000;
    public static final int GREEN = 0xff00ff00;
    public static final int BLUE = 0xff0000ff;
    public static final int YELLOW = 0xffffff00;
    public static final int CYAN = 0xff00ffff;
    public static final int MAGENTA = 0xffff00ff;
    public static final int TRANSPARENT = 0;

    private static final Map<String, Integer> NAMED = Map.ofEntries(
            Map.entry("aqua", CYAN), Map.entry("black", BLACK), Map.entry("blue", BLUE), Map.entry("cyan", CYAN),
            Map.entry("darkgray", DKGRAY), Map.entry("fuchsia", MAGENTA), Map.entry("gray", GRAY),
            Map.entry("green", GREEN), Map.entry("lightgray", LTGRAY), Map.entry("lime", GREEN),
            Map.entry("magenta", MAGENTA), Map.entry("maroon", 0xff800000), Map.entry("navy", 0xff000080),
            Map.entry("olive", 0xff808000), Map.entry("purple", 0xff800080), Map.entry("red", RED),
            Map.entry("silver", 0xffc0c0c0), Map.entry("teal", 0xff008080), Map.entry("white", WHITE),
            Map.entry("yellow", YELLOW));
    private static final long COLOR_SPACE_BITS = 0x3f;

    /** Red, green, blue and alpha. */
    private final float[] components;

    public Color() {
        this(0, 0, 0, 1);
    }

    private Color(float... components) {
        this.components = components;
    }

    public static int alpha(int color) {
        return color >>> 24;
    }

    public static int red(int color) {
        return color >> 16 & 0xff;
    }

    public static int green(int color) {
        return color >> 8 & 0xff;
    }

    public static int blue(int color) {
        return color & 0xff;
    }

    public static int rgb(int red, int green, int blue) {
        return argb(0xff, red, green, blue);
    }

    public static int rgb(float red, float green, float blue) {
        return argb(1, red, green, blue);
    }

    public static int argb(int alpha, int red, int green, int blue) {
        return alpha << 24 | red << 16 | green << 8 | blue;
    }

    public static int argb(float alpha, float red, float green, float blue) {
        return argb(toByte(alpha), toByte(red), toByte(green), toByte(blue));
    }

    private static int toByte(float component) {
        return (int) (component * 255 + 0.5f);
    }

    public static float luminance(int color) {
        return luminance(red(color) / 255.0, green(color) / 255.0, blue(color) / 255.0);
    }

    private static float luminance(double red, double green, double blue) {
        return (float) (0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue));
    }

    private static double linear(double component) {
        return component < 0.04045 ? component / 12.92 : Math.pow((component + 0.055) / 1.055, 2.4);
    }

    public static int parseColor(String text) {
        if (text.charAt(0) == '#') {
            int digits = (int) Long.parseLong(text.substring(1), 16);
            if (text.length() == "#rrggbb".length() || text.length() == "#aarrggbb".length()) {
                return text.length() == "#rrggbb".length() ? BLACK | digits : digits;
            }
        }
        Integer named = NAMED.get(text.toLowerCase(Locale.ROOT).replace("grey", "gray"));
        if (named == null) {
            throw new IllegalArgumentException("Unknown color");
        }
        return named;
    }

    public static void colorToHSV(int color, float[] hsv) {
        RGBToHSV(red(color), green(color), blue(color), hsv);
    }

    public static void RGBToHSV(int red, int green, int blue, float[] hsv) {
        requireThree(hsv);
        int max = Math.max(red, Math.max(green, blue));
        float spread = max - Math.min(red, Math.min(green, blue));
        float sixths = red == max ? (green - blue) / spread : green == max
                ? 2 + (blue - red) / spread : 4 + (red - green) / spread;
        hsv[0] = spread == 0 ? 0 : sixths * 60 + (sixths < 0 ? 360 : 0);
        hsv[1] = spread == 0 ? 0 : spread / max;
        hsv[2] = max / 255f;
    }

    public static int HSVToColor(float[] hsv) {
        return HSVToColor(0xff, hsv);
    }

    public static int HSVToColor(int alpha, float[] hsv) {
        requireThree(hsv);
        float sixths = hsv[0] >= 0 && hsv[0] < 360 ? hsv[0] / 60 : 0;
        float saturation = clamp(hsv[1]);
        float value = clamp(hsv[2]);
        float part = sixths % 1;
        int top = toByte(value);
        int bottom = toByte((1 - saturation) * value);
        int falling = toByte((1 - saturation * part) * value);
        int rising = toByte((1 - saturation * (1 - part)) * value);
        // Green and blue follow the curve of red, a third and two thirds of a turn behind.
        int[] curve = {top, falling, bottom, bottom, rising, top};
        return argb(alpha, curve[(int) sixths], curve[((int) sixths + 4) % 6], curve[((int) sixths + 2) % 6]);
    }

    private static void requireThree(float[] hsv) {
        if (hsv.length < 3) {
            throw new RuntimeException("3 components required for hsv");
        }
    }

    private static float clamp(float component) {
        return Math.max(0, Math.min(component, 1));
    }

    public static long pack(int color) {
        return (long) color << 32;
    }

    public static long pack(float red, float green, float blue) {
        return pack(rgb(red, green, blue));
    }

    public static long pack(float red, float green, float blue, float alpha) {
        return pack(argb(alpha, red, green, blue));
    }

    public static boolean isSrgb(long color) {
        return (color & COLOR_SPACE_BITS) == 0;
    }

    public static boolean isWideGamut(long color) {
        return valueOf(color).isWideGamut();
    }

    public static int toArgb(long color) {
        if (!isSrgb(color)) {
            Missing.note("android.graphics.ColorSpace");
            throw new NoClassDefFoundError("android.graphics.ColorSpace");
        }
        return (int) (color >> 32);
    }

    public static float red(long color) {
        return valueOf(color).red();
    }

    public static float green(long color) {
        return valueOf(color).green();
    }

    public static float blue(long color) {
        return valueOf(color).blue();
    }

    public static float alpha(long color) {
        return valueOf(color).alpha();
    }

    public static float luminance(long color) {
        return valueOf(color).luminance();
    }

    public static Color valueOf(int color) {
        return new Color(red(color) / 255f, green(color) / 255f, blue(color) / 255f, alpha(color) / 255f);
    }

    public static Color valueOf(long color) {
        return valueOf(toArgb(color));
    }

    public static Color valueOf(float red, float green, float blue) {
        return new Color(red, green, blue, 1);
    }

    public static Color valueOf(float red, float green, float blue, float alpha) {
        return new Color(clamp(red), clamp(green), clamp(blue), clamp(alpha));
    }

    public float red() {
        return components[0];
    }

    public float green() {
        return components[1];
    }

    public float blue() {
        return components[2];
    }

    public float alpha() {
        return components[3];
    }

    public int getComponentCount() {
        return components.length;
    }

    public float getComponent(int index) {
        return components[index];
    }

    public float[] getComponents() {
        return components.clone();
    }

    public boolean isSrgb() {
        return true;
    }

    public boolean isWideGamut() {
        return false;
    }

    public int toArgb() {
        return argb(alpha(), red(), green(), blue());
    }

    public long pack() {
        return pack(toArgb());
    }

    public float luminance() {
        return clamp(luminance(red(), green(), blue()));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Color color && Arrays.equals(components, color.components);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(components);
    }

    @Override
    public String toString() {
        return "Color(" + red() + ", " + green() + ", " + blue() + ", " + alpha() + ", sRGB IEC61966-2.1)";
    }
}
