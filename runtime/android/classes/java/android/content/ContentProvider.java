package android.content;

import android.content.pm.ProviderInfo;
import android.content.res.AssetFileDescriptor;
import android.content.res.Configuration;
import android.database.Cursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.CancellationSignal;
import android.os.ParcelFileDescriptor;
import dalvik.run.app.AppManifest;
import java.io.FileNotFoundException;

/** The methods that do nothing, or give null, do so on Android too. */
public abstract class ContentProvider implements ComponentCallbacks2 {
    private Context mContext;
    private String mReadPermission;
    private String mWritePermission;

    public abstract boolean onCreate();

    public abstract Cursor query(Uri uri, String[] projection, String selection, String[] arguments, String order);

    public abstract String getType(Uri uri);

    public abstract Uri insert(Uri uri, ContentValues values);

    public abstract int delete(Uri uri, String selection, String[] arguments);

    public abstract int update(Uri uri, ContentValues values, String selection, String[] arguments);

    public void attachInfo(Context context, ProviderInfo info) {
        if (mContext == null) {
            mContext = context;
            mReadPermission = info == null ? null : info.readPermission;
            mWritePermission = info == null ? null : info.writePermission;
            onCreate();
        }
    }

    public final Context getContext() {
        return mContext;
    }

    public final Context requireContext() {
        if (mContext == null) {
            throw new IllegalStateException("Cannot find context from the provider.");
        }
        return mContext;
    }

    public final String getCallingPackage() {
        return AppManifest.packageName();
    }

    public final String getReadPermission() {
        return mReadPermission;
    }

    public final String getWritePermission() {
        return mWritePermission;
    }

    public Cursor query(Uri uri, String[] projection, String selection, String[] arguments, String order,
            CancellationSignal signal) {
        return query(uri, projection, selection, arguments, order);
    }

    public Cursor query(Uri uri, String[] projection, Bundle query, CancellationSignal signal) {
        Bundle given = query == null ? Bundle.EMPTY : query;
        return query(uri, projection, given.getString(ContentResolver.QUERY_ARG_SQL_SELECTION),
                given.getStringArray(ContentResolver.QUERY_ARG_SQL_SELECTION_ARGS),
                given.getString(ContentResolver.QUERY_ARG_SQL_SORT_ORDER), signal);
    }

    public Uri insert(Uri uri, ContentValues values, Bundle extras) {
        return insert(uri, values);
    }

    public int bulkInsert(Uri uri, ContentValues[] rows) {
        for (ContentValues row : rows) {
            insert(uri, row);
        }
        return rows.length;
    }

    public int delete(Uri uri, Bundle query) {
        Bundle given = query == null ? Bundle.EMPTY : query;
        return delete(uri, given.getString(ContentResolver.QUERY_ARG_SQL_SELECTION),
                given.getStringArray(ContentResolver.QUERY_ARG_SQL_SELECTION_ARGS));
    }

    public int update(Uri uri, ContentValues values, Bundle query) {
        Bundle given = query == null ? Bundle.EMPTY : query;
        return update(uri, values, given.getString(ContentResolver.QUERY_ARG_SQL_SELECTION),
                given.getStringArray(ContentResolver.QUERY_ARG_SQL_SELECTION_ARGS));
    }

    public Bundle call(String authority, String method, String argument, Bundle extras) {
        return call(method, argument, extras);
    }

    public Bundle call(String method, String argument, Bundle extras) {
        return null;
    }

    public ParcelFileDescriptor openFile(Uri uri, String mode) throws FileNotFoundException {
        throw new FileNotFoundException("No files supported by provider at " + uri);
    }

    public AssetFileDescriptor openAssetFile(Uri uri, String mode) throws FileNotFoundException {
        ParcelFileDescriptor file = openFile(uri, mode);
        return file == null ? null : new AssetFileDescriptor(file, 0, AssetFileDescriptor.UNKNOWN_LENGTH);
    }

    public void shutdown() {}

    @Override
    public void onConfigurationChanged(Configuration configuration) {}

    @Override
    public void onLowMemory() {}

    @Override
    public void onTrimMemory(int level) {}
}
