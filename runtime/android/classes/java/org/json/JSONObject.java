package org.json;

import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Android's JSON object: keys keep their order, and getters coerce. */
public class JSONObject {
    public static final Object NULL = new Object() {
        @Override
        public boolean equals(Object other) {
            return other == this || other == null;
        }

        @Override
        public int hashCode() {
            return 0;
        }

        @Override
        public String toString() {
            return "null";
        }
    };

    /** Gson shows this name when it is given one of these, and programs have come to expect it. */
    private final Map<String, Object> nameValuePairs = new LinkedHashMap<>();

    public JSONObject() {}

    public JSONObject(Map<?, ?> entries) {
        entries.forEach((key, value) -> nameValuePairs.put(Objects.requireNonNull((String) key, "key == null"), wrap(value)));
    }

    public JSONObject(JSONTokener source) throws JSONException {
        Object value = source.nextValue();
        nameValuePairs.putAll(Coercion.require(Coercion.as(JSONObject.class, value), value, null, "JSONObject").nameValuePairs);
    }

    public JSONObject(String text) throws JSONException {
        this(new JSONTokener(text));
    }

    public JSONObject(JSONObject source, String[] names) throws JSONException {
        for (String name : names) {
            putOpt(name, source.opt(name));
        }
    }

    public int length() {
        return nameValuePairs.size();
    }

    /** Null removes the name. */
    public JSONObject put(String name, Object value) throws JSONException {
        if (value == null) {
            remove(name);
        } else if (name == null) {
            throw new JSONException("Names must be non-null");
        } else {
            nameValuePairs.put(name, Coercion.requireFinite(value));
        }
        return this;
    }

    public JSONObject put(String name, boolean value) throws JSONException {
        return put(name, (Object) value);
    }

    public JSONObject put(String name, int value) throws JSONException {
        return put(name, (Object) value);
    }

    public JSONObject put(String name, long value) throws JSONException {
        return put(name, (Object) value);
    }

    public JSONObject put(String name, double value) throws JSONException {
        return put(name, (Object) value);
    }

    public JSONObject putOpt(String name, Object value) throws JSONException {
        return name == null || value == null ? this : put(name, value);
    }

    /** A second value turns the first into an array. */
    public JSONObject accumulate(String name, Object value) throws JSONException {
        Object present = opt(name);
        if (present == null) {
            return put(name, value);
        }
        JSONArray all = present instanceof JSONArray array ? array : new JSONArray().put(present);
        return put(name, all.put(Coercion.requireFinite(value)));
    }

    public JSONObject append(String name, Object value) throws JSONException {
        JSONArray all = has(name) ? optJSONArray(name) : new JSONArray();
        if (all == null) {
            throw new JSONException("Key " + name + " is not a JSONArray");
        }
        return put(name, all.put(Coercion.requireFinite(value)));
    }

    public Object remove(String name) {
        return nameValuePairs.remove(name);
    }

    public boolean has(String name) {
        return nameValuePairs.containsKey(name);
    }

    public boolean isNull(String name) {
        return NULL.equals(opt(name));
    }

    public Object opt(String name) {
        return nameValuePairs.get(name);
    }

    public Object get(String name) throws JSONException {
        if (!has(name)) {
            throw new JSONException("No value for " + name);
        }
        return opt(name);
    }

    public boolean getBoolean(String name) throws JSONException {
        return Coercion.require(Coercion.toBoolean(opt(name)), get(name), name, "boolean");
    }

    public int getInt(String name) throws JSONException {
        return number(name, "int").intValue();
    }

    public long getLong(String name) throws JSONException {
        return number(name, "long").longValue();
    }

    public double getDouble(String name) throws JSONException {
        return number(name, "double").doubleValue();
    }

    private Number number(String name, String type) throws JSONException {
        return Coercion.require(Coercion.toNumber(opt(name)), get(name), name, type);
    }

    public String getString(String name) throws JSONException {
        return get(name).toString();
    }

    public JSONArray getJSONArray(String name) throws JSONException {
        return Coercion.require(optJSONArray(name), get(name), name, "JSONArray");
    }

    public JSONObject getJSONObject(String name) throws JSONException {
        return Coercion.require(optJSONObject(name), get(name), name, "JSONObject");
    }

    public boolean optBoolean(String name) {
        return optBoolean(name, false);
    }

    public boolean optBoolean(String name, boolean fallback) {
        return Objects.requireNonNullElse(Coercion.toBoolean(opt(name)), fallback);
    }

    public int optInt(String name) {
        return optInt(name, 0);
    }

    public int optInt(String name, int fallback) {
        return Objects.requireNonNullElse(Coercion.toNumber(opt(name)), fallback).intValue();
    }

    public long optLong(String name) {
        return optLong(name, 0);
    }

    public long optLong(String name, long fallback) {
        return Objects.requireNonNullElse(Coercion.toNumber(opt(name)), fallback).longValue();
    }

    public double optDouble(String name) {
        return optDouble(name, Double.NaN);
    }

    public double optDouble(String name, double fallback) {
        return Objects.requireNonNullElse(Coercion.toNumber(opt(name)), fallback).doubleValue();
    }

    public String optString(String name) {
        return optString(name, "");
    }

    public String optString(String name, String fallback) {
        return Objects.toString(opt(name), fallback);
    }

    public JSONArray optJSONArray(String name) {
        return Coercion.as(JSONArray.class, opt(name));
    }

    public JSONObject optJSONObject(String name) {
        return Coercion.as(JSONObject.class, opt(name));
    }

    public Iterator<String> keys() {
        return keySet().iterator();
    }

    public Set<String> keySet() {
        return nameValuePairs.keySet();
    }

    /** Null if there are none. */
    public JSONArray names() {
        return length() == 0 ? null : new JSONArray(keySet());
    }

    public JSONArray toJSONArray(JSONArray names) throws JSONException {
        if (names == null || names.length() == 0) {
            return null;
        }
        JSONArray values = new JSONArray();
        for (int index = 0; index < names.length(); index++) {
            values.put(opt(names.optString(index, null)));
        }
        return values;
    }

    /** Null if it holds a number that JSON cannot. */
    @Override
    public String toString() {
        return JSONStringer.compact(this);
    }

    public String toString(int indent) throws JSONException {
        return new JSONStringer(indent).write(this).toString();
    }

    /** A whole number has no point. */
    public static String numberToString(Number number) throws JSONException {
        if (number == null) {
            throw new JSONException("Number must be non-null");
        }
        if (Coercion.requireFinite(number).equals(-0.0)) {
            return "-0";
        }
        return number.doubleValue() == number.longValue() ? Long.toString(number.longValue()) : number.toString();
    }

    public static String quote(String text) {
        return JSONStringer.quoted(new StringBuilder(), Objects.toString(text, "")).toString();
    }

    /** What JSON would hold for a Java value, or null if it has no form for it. */
    public static Object wrap(Object value) {
        if (NULL.equals(value)) {
            return NULL;
        } else if (value instanceof JSONObject || value instanceof JSONArray || value instanceof String) {
            return value;
        } else if (value instanceof Collection<?> items) {
            return new JSONArray(items);
        } else if (value instanceof Map<?, ?> entries) {
            return entries.keySet().stream().allMatch(String.class::isInstance) ? new JSONObject(entries) : null;
        } else if (value.getClass().isArray()) {
            return new JSONArray().putElements(value);
        }
        String home = value.getClass().getPackageName();
        boolean isBox = value instanceof Boolean || value instanceof Character || value instanceof Number && home.equals("java.lang");
        return isBox ? value : home.startsWith("java.") ? value.toString() : null;
    }
}
