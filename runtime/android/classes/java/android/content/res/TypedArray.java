package android.content.res;

import android.util.AttributeSet;
import android.util.TypedValue;
import dalvik.run.res.Attributes;
import dalvik.run.res.CompiledXmlParser;
import dalvik.run.res.Resolver;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The values of some attributes, or of an array's items, with their references followed. */
public class TypedArray implements AutoCloseable {
    private final Resources resources;
    private final Resources.Theme theme;
    private final AttributeSet xml;
    private final TypedValue[] values;
    private boolean isRecycled;

    TypedArray(Resources resources, Resources.Theme theme, AttributeSet xml, TypedValue[] values) {
        this.resources = resources;
        this.theme = theme;
        this.xml = xml;
        this.values = values;
    }

    /** What the element does not set comes from the first of the styles that does. */
    static TypedArray obtain(
            Resources resources, Resources.Theme theme, AttributeSet xml, int[] ids, List<Attributes> styles) {
        Map<Integer, TypedValue> own = new HashMap<>();
        if (xml != null) {
            ((CompiledXmlParser) xml).attributes()
                    .forEach(attribute -> own.putIfAbsent(attribute.id(), attribute.value()));
        }
        TypedValue[] values = new TypedValue[ids.length];
        for (int i = 0; i < ids.length; i++) {
            TypedValue value = own.get(ids[i]);
            for (Iterator<Attributes> rest = styles.iterator(); value == null && rest.hasNext(); ) {
                value = rest.next().get(ids[i]);
            }
            value = theme == null ? value : theme.values.substitute(value);
            values[i] = value == null ? new TypedValue() : resources.resolver().follow(value);
        }
        return new TypedArray(resources, theme, xml, values);
    }

    private TypedValue at(int index) {
        if (isRecycled) {
            throw new RuntimeException("Cannot make calls to a recycled instance!");
        }
        return values[index];
    }

    private TypedValue valueAt(int index) {
        return Resolver.requirePresent(at(index));
    }

    private int dataOfType(int index, int type, String wanted) {
        if (valueAt(index).type != type) {
            throw unsuitable(index, wanted);
        }
        return at(index).data;
    }

    private UnsupportedOperationException unsuitable(int index, String wanted) {
        return new UnsupportedOperationException(at(index).type == TypedValue.TYPE_ATTRIBUTE
                ? "Failed to resolve attribute at index " + index + ": " + at(index)
                : "Can't convert value at index " + index + " to " + wanted + ": type=0x"
                + Integer.toHexString(at(index).type));
    }

    public Resources getResources() {
        return resources;
    }

    public int length() {
        return values.length;
    }

    public int getIndexCount() {
        return (int) IntStream.range(0, values.length).filter(this::hasValueOrEmpty).count();
    }

    public int getIndex(int position) {
        return IntStream.range(0, values.length).filter(this::hasValueOrEmpty).toArray()[position];
    }

    public int getType(int index) {
        return at(index).type;
    }

    public boolean hasValue(int index) {
        return getType(index) != TypedValue.TYPE_NULL;
    }

    public boolean hasValueOrEmpty(int index) {
        return hasValue(index) || at(index).data == TypedValue.DATA_NULL_EMPTY;
    }

    public boolean getValue(int index, TypedValue out) {
        if (hasValue(index)) {
            out.setTo(valueAt(index));
        }
        return hasValue(index);
    }

    public TypedValue peekValue(int index) {
        return hasValue(index) ? valueAt(index) : null;
    }

    public int getResourceId(int index, int fallback) {
        return hasValue(index) && at(index).resourceId != 0 ? at(index).resourceId : fallback;
    }

    public CharSequence getText(int index) {
        return valueAt(index).coerceToString();
    }

    public String getString(int index) {
        return Objects.toString(getText(index), null);
    }

    public String getNonResourceString(int index) {
        return getType(index) == TypedValue.TYPE_STRING && at(index).resourceId == 0 ? getString(index) : null;
    }

    public CharSequence[] getTextArray(int index) {
        return hasValue(index) ? resources.getTextArray(at(index).resourceId) : null;
    }

    public boolean getBoolean(int index, boolean fallback) {
        if (!hasValue(index)) {
            return fallback;
        }
        return valueAt(index).isInteger()
                ? at(index).data != 0 : List.of("1", "true", "TRUE").contains(getString(index));
    }

    public int getInt(int index, int fallback) {
        return !hasValue(index) ? fallback
                : valueAt(index).isInteger() ? at(index).data : Long.decode(getString(index)).intValue();
    }

    public int getInteger(int index, int fallback) {
        if (hasValue(index) && !valueAt(index).isInteger()) {
            throw unsuitable(index, "integer");
        }
        return getInt(index, fallback);
    }

    public float getFloat(int index, float fallback) {
        if (!hasValue(index)) {
            return fallback;
        }
        return valueAt(index).isInteger() ? at(index).data : Float.parseFloat(getString(index));
    }

    public int getColor(int index, int fallback) {
        return hasValue(index) ? getColorStateList(index).getDefaultColor() : fallback;
    }

    public ColorStateList getColorStateList(int index) {
        if (!hasValue(index)) {
            return null;
        }
        if (valueAt(index).isInteger()) {
            return ColorStateList.valueOf(at(index).data);
        }
        dataOfType(index, TypedValue.TYPE_STRING, "color");
        return resources.getColorStateList(at(index).resourceId, theme);
    }

    private int dimension(int index) {
        return dataOfType(index, TypedValue.TYPE_DIMENSION, "dimension");
    }

    public float getDimension(int index, float fallback) {
        return hasValue(index)
                ? TypedValue.complexToDimension(dimension(index), resources.getDisplayMetrics()) : fallback;
    }

    public int getDimensionPixelOffset(int index, int fallback) {
        return hasValue(index) ? (int) getDimension(index, 0) : fallback;
    }

    public int getDimensionPixelSize(int index, int fallback) {
        return hasValue(index)
                ? TypedValue.complexToDimensionPixelSize(dimension(index), resources.getDisplayMetrics()) : fallback;
    }

    public int getLayoutDimension(int index, int fallback) {
        if (getType(index) == TypedValue.TYPE_DIMENSION) {
            return getDimensionPixelSize(index, fallback);
        }
        return valueAt(index).isInteger() ? at(index).data : fallback;
    }

    public int getLayoutDimension(int index, String name) {
        if (!hasValue(index)) {
            throw new UnsupportedOperationException(
                    getPositionDescription() + ": You must supply a " + name + " attribute.");
        }
        return getLayoutDimension(index, 0);
    }

    public float getFraction(int index, int base, int parentBase, float fallback) {
        if (!hasValue(index)) {
            return fallback;
        }
        return TypedValue.complexToFraction(dataOfType(index, TypedValue.TYPE_FRACTION, "fraction"), base, parentBase);
    }

    public String getPositionDescription() {
        return xml != null ? xml.getPositionDescription() : "<internal>";
    }

    public void recycle() {
        if (isRecycled) {
            throw new RuntimeException(this + " recycled twice!");
        }
        isRecycled = true;
    }

    @Override
    public void close() {
        recycle();
    }
}
