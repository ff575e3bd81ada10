package org.json;

/** How Android reads a value as another type. Each conversion gives null if it cannot. */
final class Coercion {
    private Coercion() {}

    static Boolean toBoolean(Object value) {
        if (value instanceof String text && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return Boolean.valueOf(text);
        }
        return as(Boolean.class, value);
    }

    /** A string is read as a double, whatever kind of number is wanted. */
    static Number toNumber(Object value) {
        try {
            return value instanceof String text ? Double.valueOf(text) : as(Number.class, value);
        } catch (NumberFormatException notANumber) {
            return null;
        }
    }

    static <T> T as(Class<T> type, Object value) {
        return type.isInstance(value) ? type.cast(value) : null;
    }

    /** {@code converted}, which came from {@code value} at {@code place}, unless it is null. */
    static <T> T require(T converted, Object value, Object place, String type) throws JSONException {
        if (converted == null) {
            String where = place == null ? "" : " at " + place;
            throw new JSONException("Value " + value + where + " of type " + value.getClass().getName() + " cannot be converted to " + type);
        }
        return converted;
    }

    static <T> T requireFinite(T value) throws JSONException {
        if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
            throw new JSONException("Forbidden numeric value: " + number.doubleValue());
        }
        return value;
    }
}
