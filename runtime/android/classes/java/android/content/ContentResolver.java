package android.content;

import android.app.ActivityThread;
import android.content.pm.PackageManager;
import android.content.res.AssetFileDescriptor;
import android.content.res.Resources;
import android.database.ContentObserver;
import android.database.Cursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.CancellationSignal;
import android.os.ParcelFileDescriptor;
import dalvik.run.app.SystemProviders;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;

/** Leads to the app's own providers, and to files and resources by their URIs. */
public abstract class ContentResolver {
    public static final String QUERY_ARG_SQL_SELECTION = "android:query-arg-sql-selection";
    public static final String QUERY_ARG_SQL_SELECTION_ARGS = "android:query-arg-sql-selection-args";
    public static final String QUERY_ARG_SQL_SORT_ORDER = "android:query-arg-sql-sort-order";

    private static final List<Registration> OBSERVERS = new CopyOnWriteArrayList<>();

    private record Registration(Uri uri, boolean wantsDescendants, ContentObserver observer) {}

    private final Context mContext;

    public ContentResolver(Context context) {
        mContext = context != null ? context : ActivityThread.appContext();
    }

    /** Null if there is none. */
    private static ContentProvider providerOf(Uri uri) {
        return "content".equals(uri.getScheme()) ? providerNamed(uri.getAuthority()) : null;
    }

    private static ContentProvider providerNamed(String authority) {
        ContentProvider own = authority == null ? null : ActivityThread.providerFor(authority);
        return own != null || authority == null ? own : SystemProviders.find(authority);
    }

    private static ContentProvider require(Uri uri) {
        ContentProvider provider = providerOf(uri);
        if (provider == null) {
            throw new IllegalArgumentException("Unknown URL " + uri);
        }
        return provider;
    }

    private static Bundle queryOf(String selection, String[] arguments, String order) {
        Bundle query = new Bundle();
        query.putString(QUERY_ARG_SQL_SELECTION, selection);
        query.putStringArray(QUERY_ARG_SQL_SELECTION_ARGS, arguments);
        query.putString(QUERY_ARG_SQL_SORT_ORDER, order);
        return query;
    }

    public final String getType(Uri uri) {
        ContentProvider provider = providerOf(uri);
        return provider == null ? null : provider.getType(uri);
    }

    public final Cursor query(Uri uri, String[] projection, String selection, String[] arguments, String order) {
        return query(uri, projection, selection, arguments, order, null);
    }

    public final Cursor query(Uri uri, String[] projection, String selection, String[] arguments, String order,
            CancellationSignal signal) {
        return query(uri, projection, queryOf(selection, arguments, order), signal);
    }

    public final Cursor query(Uri uri, String[] projection, Bundle query, CancellationSignal signal) {
        ContentProvider provider = providerOf(uri);
        if (signal != null) {
            signal.throwIfCanceled();
        }
        return provider == null ? null : provider.query(uri, projection, query, signal);
    }

    public final Uri insert(Uri uri, ContentValues values) {
        return insert(uri, values, null);
    }

    public final Uri insert(Uri uri, ContentValues values, Bundle extras) {
        return require(uri).insert(uri, values, extras);
    }

    public final int bulkInsert(Uri uri, ContentValues[] rows) {
        return require(uri).bulkInsert(uri, rows);
    }

    public final int delete(Uri uri, String selection, String[] arguments) {
        return delete(uri, queryOf(selection, arguments, null));
    }

    public final int delete(Uri uri, Bundle query) {
        return require(uri).delete(uri, query);
    }

    public final int update(Uri uri, ContentValues values, String selection, String[] arguments) {
        return update(uri, values, queryOf(selection, arguments, null));
    }

    public final int update(Uri uri, ContentValues values, Bundle query) {
        return require(uri).update(uri, values, query);
    }

    public final Bundle call(Uri uri, String method, String argument, Bundle extras) {
        return call(uri.getAuthority(), method, argument, extras);
    }

    public final Bundle call(String authority, String method, String argument, Bundle extras) {
        ContentProvider provider = providerNamed(authority);
        if (provider == null) {
            throw new IllegalArgumentException("Unknown authority " + authority);
        }
        return provider.call(authority, method, argument, extras);
    }

    public final ContentProviderClient acquireContentProviderClient(Uri uri) {
        return "content".equals(uri.getScheme()) ? acquireContentProviderClient(uri.getAuthority()) : null;
    }

    public final ContentProviderClient acquireContentProviderClient(String authority) {
        ContentProvider provider = providerNamed(authority);
        return provider == null ? null : new ContentProviderClient(this, authority, provider);
    }

    public final ContentProviderClient acquireUnstableContentProviderClient(Uri uri) {
        return acquireContentProviderClient(uri);
    }

    public final ContentProviderClient acquireUnstableContentProviderClient(String authority) {
        return acquireContentProviderClient(authority);
    }

    public final InputStream openInputStream(Uri uri) throws FileNotFoundException {
        if ("file".equals(uri.getScheme())) {
            return new FileInputStream(uri.getPath());
        }
        if ("android.resource".equals(uri.getScheme())) {
            return openResource(uri);
        }
        AssetFileDescriptor file = openAssetFileDescriptor(uri, "r");
        try {
            return file == null ? null : file.createInputStream();
        } catch (IOException failure) {
            throw new FileNotFoundException("Unable to create stream");
        }
    }

    /** The path is an id, or a type and a name. */
    private InputStream openResource(Uri uri) throws FileNotFoundException {
        List<String> path = uri.getPathSegments();
        try {
            Resources resources = mContext.getPackageManager().getResourcesForApplication(uri.getAuthority());
            return resources.openRawResource(resources.getIdentifier(String.join("/", path), null, uri.getAuthority()));
        } catch (PackageManager.NameNotFoundException | Resources.NotFoundException absent) {
            throw new FileNotFoundException("No resource found for: " + uri);
        }
    }

    public final OutputStream openOutputStream(Uri uri) throws FileNotFoundException {
        return openOutputStream(uri, "w");
    }

    public final OutputStream openOutputStream(Uri uri, String mode) throws FileNotFoundException {
        AssetFileDescriptor file = openAssetFileDescriptor(uri, mode);
        try {
            return file == null ? null : file.createOutputStream();
        } catch (IOException failure) {
            throw new FileNotFoundException("Unable to create stream");
        }
    }

    public final ParcelFileDescriptor openFileDescriptor(Uri uri, String mode) throws FileNotFoundException {
        AssetFileDescriptor file = openAssetFileDescriptor(uri, mode);
        return file == null ? null : file.getParcelFileDescriptor();
    }

    public final AssetFileDescriptor openAssetFileDescriptor(Uri uri, String mode) throws FileNotFoundException {
        if ("file".equals(uri.getScheme())) {
            ParcelFileDescriptor file =
                    ParcelFileDescriptor.open(new File(uri.getPath()), ParcelFileDescriptor.parseMode(mode));
            return new AssetFileDescriptor(file, 0, AssetFileDescriptor.UNKNOWN_LENGTH);
        }
        ContentProvider provider = providerOf(uri);
        if (provider == null) {
            throw new FileNotFoundException("No content provider: " + uri);
        }
        return provider.openAssetFile(uri, mode);
    }

    public final void registerContentObserver(Uri uri, boolean wantsDescendants, ContentObserver observer) {
        OBSERVERS.add(new Registration(
                Objects.requireNonNull(uri, "uri"), wantsDescendants, Objects.requireNonNull(observer, "observer")));
    }

    public final void unregisterContentObserver(ContentObserver observer) {
        OBSERVERS.removeIf(each -> each.observer == observer);
    }

    public void notifyChange(Uri uri, ContentObserver origin, boolean syncsToNetwork) {
        notifyChange(uri, origin);
    }

    public void notifyChange(Uri uri, ContentObserver origin, int flags) {
        notifyChange(uri, origin);
    }

    /** A change of a URI is one of all that are below it too. */
    public void notifyChange(Uri uri, ContentObserver origin) {
        for (Registration each : OBSERVERS) {
            boolean isConcerned = isWithin(each.uri, uri) || each.wantsDescendants && isWithin(uri, each.uri);
            if (isConcerned && (each.observer != origin || origin.deliverSelfNotifications())) {
                each.observer.dispatchChange(each.observer == origin, uri);
            }
        }
    }

    private static boolean isWithin(Uri inner, Uri outer) {
        return Objects.equals(inner.getAuthority(), outer.getAuthority())
                && Collections.indexOfSubList(inner.getPathSegments(), outer.getPathSegments()) == 0;
    }
}
