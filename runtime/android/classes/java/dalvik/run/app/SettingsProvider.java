package dalvik.run.app;

import android.app.ActivityThread;
import android.content.ContentProvider;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The tables of settings, at {@code content://settings/<table>/<name>}. Each starts as the profile's {@code
 * settings.<table>.*}.
 */
public final class SettingsProvider extends ContentProvider {
    private static final List<String> COLUMNS = List.of("name", "value");
    private static final Map<String, Map<String, String>> TABLES = new ConcurrentHashMap<>();

    private static Map<String, String> table(String name) {
        return TABLES.computeIfAbsent(
                name, absent -> Collections.synchronizedMap(Profile.section("settings." + name + ".")));
    }

    private static String tableOf(Uri uri) {
        if (uri.getPathSegments().isEmpty()) {
            throw new IllegalArgumentException("Invalid URI:" + uri);
        }
        return uri.getPathSegments().get(0);
    }

    /** Settings have moved from one table to the next over the years, and are still found in the old. */
    public static String get(String table, String name) {
        String value = name == null ? null : table(table).get(name);
        return value != null || table.equals("global")
                ? value : get(table.equals("system") ? "secure" : "global", name);
    }

    public static void put(String table, String name, String value) {
        String permission = table.equals("system") ? "WRITE_SETTINGS" : "WRITE_SECURE_SETTINGS";
        if (!Permissions.has(permission)) {
            throw new SecurityException(
                    "Permission denial: writing to settings requires:" + Permissions.fullName(permission));
        }
        table(table).put(name, value);
        ActivityThread.appContext().getContentResolver()
                .notifyChange(Uri.parse("content://settings/" + table + "/" + name), null);
    }

    /** As on Android, the only selection is by one name. */
    private static String nameIn(Uri uri, String selection, String[] arguments) {
        if (selection == null) {
            return uri.getPathSegments().size() > 1 ? uri.getPathSegments().get(1) : null;
        }
        if (!selection.matches("\\s*\\(?\\s*name\\s*=\\s*\\?\\s*\\)?\\s*") || arguments == null
                || arguments.length != 1) {
            throw new IllegalArgumentException(
                    "Supported SQL: uri content://some_table with selection name=? and a single name");
        }
        return arguments[0];
    }

    @Override
    public boolean onCreate() {
        return true;
    }

    @Override
    public Cursor query(Uri uri, String[] projection, String selection, String[] arguments, String order) {
        String wanted = nameIn(uri, selection, arguments);
        String[] columns = projection != null ? projection : COLUMNS.toArray(new String[0]);
        MatrixCursor rows = new MatrixCursor(columns);
        table(tableOf(uri)).forEach((name, value) -> {
            if (wanted == null || wanted.equals(name)) {
                rows.addRow(Arrays.stream(columns)
                        .map(column -> column.equals("name") ? name : column.equals("value") ? value : null).toArray());
            }
        });
        return rows;
    }

    @Override
    public String getType(Uri uri) {
        return (uri.getPathSegments().size() > 1 ? "vnd.android.cursor.item/" : "vnd.android.cursor.dir/")
                + tableOf(uri);
    }

    @Override
    public Uri insert(Uri uri, ContentValues values) {
        put(tableOf(uri), values.getAsString("name"), values.getAsString("value"));
        return Uri.withAppendedPath(uri, values.getAsString("name"));
    }

    @Override
    public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
        String name = nameIn(uri, selection, arguments);
        if (name != null) {
            put(tableOf(uri), name, values == null ? null : values.getAsString("value"));
        }
        return name == null ? 0 : 1;
    }

    @Override
    public int delete(Uri uri, String selection, String[] arguments) {
        return update(uri, null, selection, arguments);
    }
}
