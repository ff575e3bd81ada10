package android.database;

import android.content.ContentValues;
import android.text.TextUtils;
import java.util.Arrays;

/** The helpers that need no database. */
public class DatabaseUtils {
    static int typeOf(Object value) {
        if (value instanceof Float || value instanceof Double) {
            return Cursor.FIELD_TYPE_FLOAT;
        }
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return Cursor.FIELD_TYPE_INTEGER;
        }
        return value == null ? Cursor.FIELD_TYPE_NULL : value instanceof byte[]
                ? Cursor.FIELD_TYPE_BLOB : Cursor.FIELD_TYPE_STRING;
    }

    public static String sqlEscapeString(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    public static void appendEscapedSQLString(StringBuilder sql, String text) {
        sql.append(sqlEscapeString(text));
    }

    public static void appendValueToSql(StringBuilder sql, Object value) {
        sql.append(value == null ? "NULL" : value instanceof Boolean truth
                ? (truth ? "1" : "0") : sqlEscapeString(value.toString()));
    }

    public static String concatenateWhere(String first, String second) {
        return TextUtils.isEmpty(first) ? second : TextUtils.isEmpty(second)
                ? first : "(" + first + ") AND (" + second + ")";
    }

    public static String[] appendSelectionArgs(String[] first, String[] second) {
        if (first == null || first.length == 0) {
            return second;
        }
        String[] all = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, all, first.length, second.length);
        return all;
    }

    public static void cursorRowToContentValues(Cursor cursor, ContentValues values) {
        for (int column = 0; column < cursor.getColumnCount(); column++) {
            if (cursor.getType(column) == Cursor.FIELD_TYPE_BLOB) {
                values.put(cursor.getColumnName(column), cursor.getBlob(column));
            } else {
                values.put(cursor.getColumnName(column), cursor.getString(column));
            }
        }
    }
}
