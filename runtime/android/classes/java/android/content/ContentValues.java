package android.content;

import android.os.Parcel;
import android.os.Parcelable;
import android.text.TextUtils;
import android.util.ArrayMap;
import dalvik.run.framework.Creators;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** A row's values by column. The getters convert between numbers and text, and give null where they cannot. */
public final class ContentValues implements Parcelable {
    public static final String TAG = "ContentValues";
    public static final Creator<ContentValues> CREATOR = Creators.of(ContentValues::read, ContentValues[]::new);

    private final ArrayMap<String, Object> values = new ArrayMap<>();

    public ContentValues() {}

    public ContentValues(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException();
        }
    }

    public ContentValues(ContentValues other) {
        putAll(other);
    }

    public void put(String key, String value) {
        values.put(key, value);
    }

    public void put(String key, Byte value) {
        values.put(key, value);
    }

    public void put(String key, Short value) {
        values.put(key, value);
    }

    public void put(String key, Integer value) {
        values.put(key, value);
    }

    public void put(String key, Long value) {
        values.put(key, value);
    }

    public void put(String key, Float value) {
        values.put(key, value);
    }

    public void put(String key, Double value) {
        values.put(key, value);
    }

    public void put(String key, Boolean value) {
        values.put(key, value);
    }

    public void put(String key, byte[] value) {
        values.put(key, value);
    }

    public void putNull(String key) {
        values.put(key, null);
    }

    public void putAll(ContentValues other) {
        values.putAll(other.values);
    }

    public int size() {
        return values.size();
    }

    public boolean isEmpty() {
        return values.isEmpty();
    }

    public void remove(String key) {
        values.remove(key);
    }

    public void clear() {
        values.clear();
    }

    public boolean containsKey(String key) {
        return values.containsKey(key);
    }

    public Set<String> keySet() {
        return values.keySet();
    }

    public Set<Map.Entry<String, Object>> valueSet() {
        return values.entrySet();
    }

    public Object get(String key) {
        return values.get(key);
    }

    public String getAsString(String key) {
        return Objects.toString(get(key), null);
    }

    private <T> T number(String key, Function<Number, T> convert, Function<String, T> parse) {
        if (get(key) instanceof Number number) {
            return convert.apply(number);
        }
        try {
            return get(key) instanceof String text ? parse.apply(text) : null;
        } catch (NumberFormatException malformed) {
            return null;
        }
    }

    public Long getAsLong(String key) {
        return number(key, Number::longValue, Long::valueOf);
    }

    public Integer getAsInteger(String key) {
        return number(key, Number::intValue, Integer::valueOf);
    }

    public Short getAsShort(String key) {
        return number(key, Number::shortValue, Short::valueOf);
    }

    public Byte getAsByte(String key) {
        return number(key, Number::byteValue, Byte::valueOf);
    }

    public Double getAsDouble(String key) {
        return number(key, Number::doubleValue, Double::valueOf);
    }

    public Float getAsFloat(String key) {
        return number(key, Number::floatValue, Float::valueOf);
    }

    public Boolean getAsBoolean(String key) {
        if (get(key) instanceof Boolean truth) {
            return truth;
        }
        return number(key, number -> number.intValue() != 0, text -> text.equals("1") || Boolean.parseBoolean(text));
    }

    public byte[] getAsByteArray(String key) {
        return get(key) instanceof byte[] bytes ? bytes : null;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ContentValues row && values.equals(row.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return TextUtils.join(" ", valueSet());
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeInt(size());
        out.writeArrayMap(values);
    }

    private static ContentValues read(Parcel in) {
        ContentValues row = new ContentValues(in.readInt());
        in.readArrayMap(row.values, null);
        return row;
    }
}
