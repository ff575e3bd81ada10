package android.database;

import android.database.sqlite.SQLiteException;
import android.text.TextUtils;
import java.io.Closeable;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Some rows of a result. It never fills up, and text is a number only if all of it is. */
public class CursorWindow implements Closeable {
    private final String name;
    private final List<Object[]> rows = new ArrayList<>();
    private int columns;
    private int start;

    public CursorWindow(String name) {
        this.name = TextUtils.isEmpty(name) ? "<unnamed>" : name;
    }

    public CursorWindow(String name, long bytes) {
        this(name);
        if (bytes < 0) {
            throw new IllegalArgumentException("Window size cannot be less than 0");
        }
    }

    public CursorWindow(boolean isLocal) {
        this(null);
    }

    public void clear() {
        rows.clear();
        columns = 0;
        start = 0;
    }

    @Override
    public void close() {
        clear();
    }

    public int getStartPosition() {
        return start;
    }

    public void setStartPosition(int start) {
        this.start = start;
    }

    public int getNumRows() {
        return rows.size();
    }

    public boolean setNumColumns(int count) {
        boolean isAllowed = count == columns || columns == 0 && rows.isEmpty();
        columns = isAllowed ? count : columns;
        return isAllowed;
    }

    public boolean allocRow() {
        return rows.add(new Object[columns]);
    }

    public void freeLastRow() {
        if (!rows.isEmpty()) {
            rows.remove(rows.size() - 1);
        }
    }

    private boolean has(int row, int column) {
        return row >= start && row - start < rows.size() && column >= 0 && column < columns;
    }

    private boolean put(Object value, int row, int column) {
        if (has(row, column)) {
            rows.get(row - start)[column] = value;
        }
        return has(row, column);
    }

    public boolean putNull(int row, int column) {
        return put(null, row, column);
    }

    public boolean putLong(long value, int row, int column) {
        return put(value, row, column);
    }

    public boolean putDouble(double value, int row, int column) {
        return put(value, row, column);
    }

    public boolean putString(String value, int row, int column) {
        return put(Objects.requireNonNull(value), row, column);
    }

    public boolean putBlob(byte[] value, int row, int column) {
        return put(value.clone(), row, column);
    }

    private Object get(int row, int column) {
        if (!has(row, column)) {
            throw new IllegalStateException("Couldn't read row " + (row - start) + ", col " + column
                    + " from CursorWindow.  Make sure the Cursor is initialized correctly"
                    + " before accessing data from it.");
        }
        return rows.get(row - start)[column];
    }

    private Object scalar(int row, int column, String wanted) {
        if (get(row, column) instanceof byte[]) {
            throw new SQLiteException("Unable to convert BLOB to " + wanted);
        }
        return get(row, column);
    }

    private Number number(int row, int column, String wanted) {
        Object value = scalar(row, column, wanted);
        try {
            return value instanceof Number number ? number : new BigDecimal(Objects.toString(value, "0"));
        } catch (NumberFormatException notANumber) {
            return 0;
        }
    }

    public int getType(int row, int column) {
        return has(row, column) ? DatabaseUtils.typeOf(get(row, column)) : Cursor.FIELD_TYPE_NULL;
    }

    public String getString(int row, int column) {
        return Objects.toString(scalar(row, column, "string"), null);
    }

    public long getLong(int row, int column) {
        return number(row, column, "long").longValue();
    }

    public int getInt(int row, int column) {
        return (int) getLong(row, column);
    }

    public short getShort(int row, int column) {
        return (short) getLong(row, column);
    }

    public double getDouble(int row, int column) {
        return number(row, column, "double").doubleValue();
    }

    public float getFloat(int row, int column) {
        return (float) getDouble(row, column);
    }

    /** Text comes with the zero that ends it. */
    public byte[] getBlob(int row, int column) {
        Object value = get(row, column);
        if (value instanceof Number) {
            throw new SQLiteException((value instanceof Long ? "INTEGER" : "FLOAT") + " data in nativeGetBlob ");
        }
        return value instanceof byte[] bytes ? bytes.clone() : value == null
                ? null : (value + "\0").getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return name + " {" + Integer.toHexString(hashCode()) + "}";
    }
}
