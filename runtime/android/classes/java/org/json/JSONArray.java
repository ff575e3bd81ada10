package org.json;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Android's JSON array, whose getters coerce. */
public class JSONArray {
    private final List<Object> values = new ArrayList<>();

    public JSONArray() {}

    public JSONArray(Collection<?> items) {
        if (items != null) {
            putElements(items.toArray());
        }
    }

    public JSONArray(Object array) throws JSONException {
        if (!array.getClass().isArray()) {
            throw new JSONException("Not a primitive array: " + array.getClass());
        }
        putElements(array);
    }

    public JSONArray(JSONTokener source) throws JSONException {
        Object value = source.nextValue();
        values.addAll(Coercion.require(Coercion.as(JSONArray.class, value), value, null, "JSONArray").values);
    }

    public JSONArray(String text) throws JSONException {
        this(new JSONTokener(text));
    }

    final JSONArray putElements(Object array) {
        for (int index = 0; index < Array.getLength(array); index++) {
            values.add(JSONObject.wrap(Array.get(array, index)));
        }
        return this;
    }

    public int length() {
        return values.size();
    }

    public JSONArray put(Object value) {
        values.add(value);
        return this;
    }

    public JSONArray put(boolean value) {
        return put((Object) value);
    }

    public JSONArray put(int value) {
        return put((Object) value);
    }

    public JSONArray put(long value) {
        return put((Object) value);
    }

    public JSONArray put(double value) throws JSONException {
        return put(Coercion.<Object>requireFinite(value));
    }

    /** Pads the array with nulls if it is too short. */
    public JSONArray put(int index, Object value) throws JSONException {
        Coercion.requireFinite(value);
        while (length() <= index) {
            values.add(null);
        }
        values.set(index, value);
        return this;
    }

    public JSONArray put(int index, boolean value) throws JSONException {
        return put(index, (Object) value);
    }

    public JSONArray put(int index, int value) throws JSONException {
        return put(index, (Object) value);
    }

    public JSONArray put(int index, long value) throws JSONException {
        return put(index, (Object) value);
    }

    public JSONArray put(int index, double value) throws JSONException {
        return put(index, (Object) value);
    }

    public Object remove(int index) {
        return holds(index) ? values.remove(index) : null;
    }

    public boolean isNull(int index) {
        return JSONObject.NULL.equals(opt(index));
    }

    public Object opt(int index) {
        return holds(index) ? values.get(index) : null;
    }

    private boolean holds(int index) {
        return index >= 0 && index < length();
    }

    public Object get(int index) throws JSONException {
        if (opt(index) == null) {
            throw new JSONException(holds(index) ? "Value at " + index + " is null." : "Index " + index + " out of range [0.." + length() + ")");
        }
        return opt(index);
    }

    public boolean getBoolean(int index) throws JSONException {
        return Coercion.require(Coercion.toBoolean(opt(index)), get(index), index, "boolean");
    }

    public int getInt(int index) throws JSONException {
        return number(index, "int").intValue();
    }

    public long getLong(int index) throws JSONException {
        return number(index, "long").longValue();
    }

    public double getDouble(int index) throws JSONException {
        return number(index, "double").doubleValue();
    }

    private Number number(int index, String type) throws JSONException {
        return Coercion.require(Coercion.toNumber(opt(index)), get(index), index, type);
    }

    public String getString(int index) throws JSONException {
        return get(index).toString();
    }

    public JSONArray getJSONArray(int index) throws JSONException {
        return Coercion.require(optJSONArray(index), get(index), index, "JSONArray");
    }

    public JSONObject getJSONObject(int index) throws JSONException {
        return Coercion.require(optJSONObject(index), get(index), index, "JSONObject");
    }

    public boolean optBoolean(int index) {
        return optBoolean(index, false);
    }

    public boolean optBoolean(int index, boolean fallback) {
        return Objects.requireNonNullElse(Coercion.toBoolean(opt(index)), fallback);
    }

    public int optInt(int index) {
        return optInt(index, 0);
    }

    public int optInt(int index, int fallback) {
        return Objects.requireNonNullElse(Coercion.toNumber(opt(index)), fallback).intValue();
    }

    public long optLong(int index) {
        return optLong(index, 0);
    }

    public long optLong(int index, long fallback) {
        return Objects.requireNonNullElse(Coercion.toNumber(opt(index)), fallback).longValue();
    }

    public double optDouble(int index) {
        return optDouble(index, Double.NaN);
    }

    public double optDouble(int index, double fallback) {
        return Objects.requireNonNullElse(Coercion.toNumber(opt(index)), fallback).doubleValue();
    }

    public String optString(int index) {
        return optString(index, "");
    }

    public String optString(int index, String fallback) {
        return Objects.toString(opt(index), fallback);
    }

    public JSONArray optJSONArray(int index) {
        return Coercion.as(JSONArray.class, opt(index));
    }

    public JSONObject optJSONObject(int index) {
        return Coercion.as(JSONObject.class, opt(index));
    }

    /** Pairs each name with the value at its index; null if either array is empty. */
    public JSONObject toJSONObject(JSONArray names) throws JSONException {
        int count = Math.min(names.length(), length());
        JSONObject paired = new JSONObject();
        for (int index = 0; index < count; index++) {
            paired.put(names.optString(index, null), opt(index));
        }
        return count == 0 ? null : paired;
    }

    public String join(String separator) throws JSONException {
        StringJoiner joined = new StringJoiner(separator);
        for (Object value : values) {
            joined.add(new JSONStringer().write(value).toString());
        }
        return joined.toString();
    }

    /** Null if it holds a number that JSON cannot. */
    @Override
    public String toString() {
        return JSONStringer.compact(this);
    }

    public String toString(int indent) throws JSONException {
        return new JSONStringer(indent).write(this).toString();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof JSONArray array && values.equals(array.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }
}
