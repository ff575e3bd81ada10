package android.database;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Rows held in memory. */
public class MatrixCursor extends AbstractCursor {
    public class RowBuilder {
        private final Object[] row;
        private int filled;

        private RowBuilder(Object[] row) {
            this.row = row;
        }

        public RowBuilder add(Object value) {
            if (filled == row.length) {
                throw new CursorIndexOutOfBoundsException("No more columns left.");
            }
            row[filled++] = value;
            return this;
        }

        public RowBuilder add(String column, Object value) {
            for (int i = 0; i < names.length; i++) {
                if (column.equals(names[i])) {
                    row[i] = value;
                }
            }
            return this;
        }
    }

    private final String[] names;
    private final List<Object[]> rows = new ArrayList<>();

    public MatrixCursor(String[] names) {
        this.names = Objects.requireNonNull(names);
    }

    public MatrixCursor(String[] names, int capacity) {
        this(names);
    }

    public RowBuilder newRow() {
        Object[] row = new Object[names.length];
        rows.add(row);
        return new RowBuilder(row);
    }

    public void addRow(Object[] values) {
        if (values.length != names.length) {
            throw new IllegalArgumentException(
                    "columnNames.length = " + names.length + ", columnValues.length = " + values.length);
        }
        rows.add(values.clone());
    }

    public void addRow(Iterable<?> values) {
        List<Object> row = new ArrayList<>();
        values.forEach(row::add);
        addRow(row.toArray());
    }

    private Object get(int column) {
        if (column < 0 || column >= names.length) {
            throw new CursorIndexOutOfBoundsException(
                    "Requested column: " + column + ", # of columns: " + names.length);
        }
        if (mPos < 0 || mPos >= getCount()) {
            throw new CursorIndexOutOfBoundsException(mPos < 0 ? "Before first row." : "After last row.");
        }
        return rows.get(mPos)[column];
    }

    private Number number(int column, Function<String, Number> parse) {
        Object value = get(column);
        return value == null ? Integer.valueOf(0) : value instanceof Number number
                ? number : parse.apply(value.toString());
    }

    @Override
    public int getCount() {
        return rows.size();
    }

    @Override
    public String[] getColumnNames() {
        return names;
    }

    @Override
    public String getString(int column) {
        return Objects.toString(get(column), null);
    }

    @Override
    public short getShort(int column) {
        return number(column, Short::valueOf).shortValue();
    }

    @Override
    public int getInt(int column) {
        return number(column, Integer::valueOf).intValue();
    }

    @Override
    public long getLong(int column) {
        return number(column, Long::valueOf).longValue();
    }

    @Override
    public float getFloat(int column) {
        return number(column, Float::valueOf).floatValue();
    }

    @Override
    public double getDouble(int column) {
        return number(column, Double::valueOf).doubleValue();
    }

    @Override
    public byte[] getBlob(int column) {
        return (byte[]) get(column);
    }

    @Override
    public boolean isNull(int column) {
        return get(column) == null;
    }

    @Override
    public int getType(int column) {
        return DatabaseUtils.typeOf(get(column));
    }
}
