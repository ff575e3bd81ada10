package android.content.res;

import android.util.AttributeSet;
import android.util.DisplayMetrics;
import android.util.TypedValue;
import dalvik.run.app.Screen;
import dalvik.run.res.Attributes;
import dalvik.run.res.Bag;
import dalvik.run.res.Plurals;
import dalvik.run.res.Resolver;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.xmlpull.v1.XmlPullParserException;

/** Values from {@code resources.arsc}, for one configuration. Drawables and fonts are not here. */
public class Resources {
    private static Resources mSystem;

    private AssetManager mAssets;
    private final Configuration configuration = Screen.configuration();
    private final DisplayMetrics metrics = Screen.metrics();
    private volatile Resolver resolver;

    public static class NotFoundException extends RuntimeException {
        public NotFoundException() {}

        public NotFoundException(String name) {
            super(name);
        }

        public NotFoundException(String name, Exception cause) {
            super(name, cause);
        }
    }

    public Resources(AssetManager assets, DisplayMetrics metrics, Configuration configuration) {
        mAssets = assets;
        update(configuration, metrics);
    }

    public static synchronized Resources getSystem() {
        if (mSystem == null) {
            mSystem = new Resources(new AssetManager(), null, null);
        }
        return mSystem;
    }

    public final AssetManager getAssets() {
        return mAssets;
    }

    public Configuration getConfiguration() {
        return configuration;
    }

    public DisplayMetrics getDisplayMetrics() {
        return metrics;
    }

    public void updateConfiguration(Configuration changes, DisplayMetrics newMetrics) {
        update(changes, newMetrics);
    }

    private void update(Configuration changes, DisplayMetrics newMetrics) {
        if (newMetrics != null) {
            metrics.setTo(newMetrics);
        }
        if (changes != null) {
            configuration.updateFrom(changes);
        }
        metrics.densityDpi = configuration.densityDpi;
        metrics.density = configuration.densityDpi / (float) DisplayMetrics.DENSITY_DEFAULT;
        metrics.scaledDensity = metrics.density * configuration.fontScale;
        resolver = new Resolver(mAssets.archives, configuration);
    }

    final Resolver resolver() {
        return resolver;
    }

    private static NotFoundException notFound(String what, int id) {
        return new NotFoundException(what + " ID #0x" + Integer.toHexString(id));
    }

    private static TypedValue find(Resolver resolver, String what, int id, boolean follows) {
        TypedValue value = resolver.value(id);
        if (value == null) {
            throw notFound(what, id);
        }
        return follows ? resolver.followToEnd(value) : value;
    }

    private TypedValue valueOfType(int id, int firstType, int lastType) {
        TypedValue value = find(resolver, "Resource", id, true);
        if (value.type < firstType || value.type > lastType) {
            throw new NotFoundException(
                    "Resource ID #0x" + Integer.toHexString(id) + " type #0x" + Integer.toHexString(value.type)
                            + " is not valid");
        }
        return value;
    }

    private int dataOfType(int id, int type) {
        return valueOfType(id, type, type).data;
    }

    public void getValue(int id, TypedValue out, boolean resolveRefs) {
        out.setTo(find(resolver, "Resource", id, resolveRefs));
    }

    public void getValue(String name, TypedValue out, boolean resolveRefs) {
        int id = getIdentifier(name, "string", null);
        if (id == 0) {
            throw new NotFoundException("String resource name " + name);
        }
        getValue(id, out, resolveRefs);
    }

    public void getValueForDensity(int id, int density, TypedValue out, boolean resolveRefs) {
        Configuration other = new Configuration(configuration);
        other.densityDpi = density != 0 ? density : other.densityDpi;
        out.setTo(find(new Resolver(mAssets.archives, other), "Resource", id, resolveRefs));
    }

    public CharSequence getText(int id) {
        CharSequence text = find(resolver, "String resource", id, true).coerceToString();
        if (text == null) {
            throw notFound("String resource", id);
        }
        return text;
    }

    public CharSequence getText(int id, CharSequence fallback) {
        return id == 0 || resolver.value(id) == null ? fallback : getText(id);
    }

    public String getString(int id) {
        return getText(id).toString();
    }

    public String getString(int id, Object... arguments) {
        return String.format(resolver.locale(), getString(id), arguments);
    }

    public CharSequence getQuantityText(int id, int quantity) {
        int form = Plurals.formFor(resolver.locale(), quantity);
        Bag forms = resolver.bag(id);
        TypedValue value = forms == null ? null : forms.get(form) != null ? forms.get(form) : forms.get(Plurals.OTHER);
        if (value == null) {
            throw new NotFoundException(
                    "Plural resource ID #0x" + Integer.toHexString(id) + " quantity=" + quantity + " item="
                            + Plurals.nameOf(form));
        }
        return resolver.followToEnd(value).coerceToString();
    }

    public String getQuantityString(int id, int quantity) {
        return getQuantityText(id, quantity).toString();
    }

    public String getQuantityString(int id, int quantity, Object... arguments) {
        return String.format(resolver.locale(), getQuantityString(id, quantity), arguments);
    }

    private Stream<TypedValue> items(String what, int id) {
        Bag array = resolver.bag(id);
        if (array == null) {
            throw notFound(what, id);
        }
        return Arrays.stream(array.values()).map(resolver::follow);
    }

    public CharSequence[] getTextArray(int id) {
        return items("Text array resource", id).map(item -> Resolver.requirePresent(item).string)
                .toArray(CharSequence[]::new);
    }

    public String[] getStringArray(int id) {
        return items("String array resource", id)
                .map(item -> Objects.toString(Resolver.requirePresent(item).string, null))
                .toArray(String[]::new);
    }

    public int[] getIntArray(int id) {
        return items("Int array resource", id)
                .mapToInt(item -> Resolver.requirePresent(item).isInteger() ? item.data : 0).toArray();
    }

    public TypedArray obtainTypedArray(int id) {
        return new TypedArray(this, null, null, items("Array resource", id).toArray(TypedValue[]::new));
    }

    public int getInteger(int id) {
        return valueOfType(id, TypedValue.TYPE_FIRST_INT, TypedValue.TYPE_LAST_INT).data;
    }

    public boolean getBoolean(int id) {
        return getInteger(id) != 0;
    }

    public float getFloat(int id) {
        return Float.intBitsToFloat(dataOfType(id, TypedValue.TYPE_FLOAT));
    }

    public float getDimension(int id) {
        return TypedValue.complexToDimension(dataOfType(id, TypedValue.TYPE_DIMENSION), metrics);
    }

    public int getDimensionPixelOffset(int id) {
        return (int) getDimension(id);
    }

    public int getDimensionPixelSize(int id) {
        return TypedValue.complexToDimensionPixelSize(dataOfType(id, TypedValue.TYPE_DIMENSION), metrics);
    }

    public float getFraction(int id, int base, int parentBase) {
        return TypedValue.complexToFraction(dataOfType(id, TypedValue.TYPE_FRACTION), base, parentBase);
    }

    public int getColor(int id) {
        return getColor(id, null);
    }

    public int getColor(int id, Theme theme) {
        return getColorStateList(id, theme).getDefaultColor();
    }

    public ColorStateList getColorStateList(int id) {
        return getColorStateList(id, null);
    }

    public ColorStateList getColorStateList(int id, Theme theme) {
        TypedValue value = find(resolver, "Resource", id, true);
        if (value.isInteger()) {
            return ColorStateList.valueOf(value.data);
        }
        try (XmlResourceParser parser = getXml(id)) {
            return ColorStateList.createFromXml(this, parser, theme);
        } catch (XmlPullParserException | IOException cause) {
            throw new NotFoundException(
                    "File " + value.string + " from ComplexColor resource ID #0x" + Integer.toHexString(id), cause);
        }
    }

    private interface Opener<T> {
        T open(int cookie, String path) throws IOException;
    }

    private <T> T openFile(int id, Opener<T> opener) {
        TypedValue file = valueOfType(id, TypedValue.TYPE_STRING, TypedValue.TYPE_STRING);
        try {
            return opener.open(file.assetCookie, String.valueOf(file.string));
        } catch (IOException cause) {
            throw new NotFoundException(
                    "File " + file.string + " from resource ID #0x" + Integer.toHexString(id), cause);
        }
    }

    public InputStream openRawResource(int id) {
        return openFile(id, mAssets::openNonAsset);
    }

    public InputStream openRawResource(int id, TypedValue out) {
        getValue(id, out, true);
        return openRawResource(id);
    }

    public AssetFileDescriptor openRawResourceFd(int id) {
        return openFile(id, mAssets::openNonAssetFd);
    }

    public XmlResourceParser getXml(int id) {
        return openFile(id, mAssets::openXmlResourceParser);
    }

    public XmlResourceParser getLayout(int id) {
        return getXml(id);
    }

    public XmlResourceParser getAnimation(int id) {
        return getXml(id);
    }

    /** The name may be {@code package:type/entry}, or leave out either of the first two, or be the id in decimal. */
    public int getIdentifier(String name, String defaultType, String defaultPackage) {
        Objects.requireNonNull(name, "name is null");
        if (name.matches("[-+]?[0-9]{1,10}") && Long.parseLong(name) == (int) Long.parseLong(name)) {
            return Integer.parseInt(name);
        }
        String rest = name.startsWith("@") ? name.substring(1) : name;
        int colon = rest.indexOf(':');
        int slash = rest.indexOf('/');
        String packageName = colon < 0 ? defaultPackage : rest.substring(slash < colon ? slash + 1 : 0, colon);
        String type = slash < 0 ? defaultType : rest.substring(colon < slash ? colon + 1 : 0, slash);
        String entry = rest.substring(Math.max(colon, slash) + 1);
        return packageName == null || type == null ? 0 : resolver.id(new Resolver.Name(packageName, type, entry));
    }

    private Resolver.Name nameOf(int id) {
        Resolver.Name name = resolver.name(id);
        if (name == null) {
            throw notFound("Unable to find resource", id);
        }
        return name;
    }

    public String getResourceName(int id) {
        return nameOf(id).toString();
    }

    public String getResourcePackageName(int id) {
        return nameOf(id).packageName();
    }

    public String getResourceTypeName(int id) {
        return nameOf(id).type();
    }

    public String getResourceEntryName(int id) {
        return nameOf(id).entry();
    }

    public TypedArray obtainAttributes(AttributeSet set, int[] attributes) {
        return TypedArray.obtain(this, null, set, attributes, List.of());
    }

    public final Theme newTheme() {
        return new Theme();
    }

    public final class Theme {
        private record Applied(int style, boolean force) {}

        private final List<Applied> styles = new CopyOnWriteArrayList<>();
        volatile Attributes values = new Attributes();

        private Theme() {}

        public Resources getResources() {
            return Resources.this;
        }

        public void applyStyle(int style, boolean force) {
            styles.add(new Applied(style, force));
            values.apply(resolver, style, force);
        }

        public void setTo(Theme other) {
            List<Applied> copy = List.copyOf(other.styles);
            styles.clear();
            styles.addAll(copy);
            rebase();
        }

        public void rebase() {
            Attributes fresh = new Attributes();
            styles.forEach(applied -> fresh.apply(resolver, applied.style, applied.force));
            values = fresh;
        }

        public boolean resolveAttribute(int attribute, TypedValue out, boolean resolveRefs) {
            TypedValue value = values.substitute(values.get(attribute));
            if (value != null) {
                out.setTo(resolveRefs ? resolver.followToEnd(value) : value);
            }
            return value != null;
        }

        public TypedArray obtainStyledAttributes(int[] attributes) {
            return obtainStyledAttributes(null, attributes, 0, 0);
        }

        public TypedArray obtainStyledAttributes(int style, int[] attributes) {
            return obtainStyledAttributes(null, attributes, 0, style);
        }

        /** The element's own values come first, then its style's, then the default style's, and then the theme's. */
        public TypedArray obtainStyledAttributes(
                AttributeSet set, int[] attributes, int defaultStyleAttribute, int defaultStyle) {
            int named = defaultStyleAttribute == 0 ? 0 : styleAt(defaultStyleAttribute);
            int own = set == null ? 0 : set.getStyleAttribute();
            boolean isThemed = own != 0 && set.getAttributeResourceValue(null, "style", 0) == 0;
            Attributes styled = new Attributes();
            styled.apply(resolver, isThemed ? styleAt(own) : own, false);
            styled.apply(resolver, named != 0 ? named : defaultStyle, false);
            return TypedArray.obtain(Resources.this, this, set, attributes, List.of(styled, values));
        }

        private int styleAt(int attribute) {
            TypedValue value = values.substitute(values.get(attribute));
            return value != null && value.type == TypedValue.TYPE_REFERENCE ? resolver.follow(value).data : 0;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Theme theme && styles.equals(theme.styles);
        }

        @Override
        public int hashCode() {
            return styles.hashCode();
        }
    }
}
