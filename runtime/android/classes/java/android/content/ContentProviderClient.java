package android.content;

import android.database.Cursor;
import android.net.Uri;
import android.os.Bundle;
import android.os.CancellationSignal;
import android.os.ParcelFileDescriptor;
import android.os.RemoteException;
import java.io.FileNotFoundException;

public class ContentProviderClient implements AutoCloseable {
    private final ContentResolver resolver;
    private final String authority;
    private ContentProvider provider;

    ContentProviderClient(ContentResolver resolver, String authority, ContentProvider provider) {
        this.resolver = resolver;
        this.authority = authority;
        this.provider = provider;
    }

    public ContentProvider getLocalContentProvider() {
        return provider;
    }

    public Cursor query(Uri uri, String[] projection, String selection, String[] arguments, String order)
            throws RemoteException {
        return resolver.query(uri, projection, selection, arguments, order);
    }

    public Cursor query(Uri uri, String[] projection, String selection, String[] arguments, String order,
            CancellationSignal signal)
            throws RemoteException {
        return resolver.query(uri, projection, selection, arguments, order, signal);
    }

    public String getType(Uri uri) throws RemoteException {
        return resolver.getType(uri);
    }

    public Uri insert(Uri uri, ContentValues values) throws RemoteException {
        return resolver.insert(uri, values);
    }

    public int delete(Uri uri, String selection, String[] arguments) throws RemoteException {
        return resolver.delete(uri, selection, arguments);
    }

    public int update(Uri uri, ContentValues values, String selection, String[] arguments) throws RemoteException {
        return resolver.update(uri, values, selection, arguments);
    }

    public Bundle call(String method, String argument, Bundle extras) throws RemoteException {
        return resolver.call(authority, method, argument, extras);
    }

    public ParcelFileDescriptor openFile(Uri uri, String mode) throws RemoteException, FileNotFoundException {
        return resolver.openFileDescriptor(uri, mode);
    }

    public boolean release() {
        boolean wasHeld = provider != null;
        provider = null;
        return wasHeld;
    }

    @Override
    public void close() {
        release();
    }
}
