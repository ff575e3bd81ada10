package android.database;

import android.content.ContentResolver;
import android.net.Uri;
import android.os.Bundle;
import java.util.Arrays;
import java.util.Objects;

public abstract class AbstractCursor implements Cursor {
    protected int mPos = -1;
    protected boolean mClosed;
    protected ContentResolver mContentResolver;

    private final DataSetObservable dataObservers = new DataSetObservable();
    private final ContentObservable contentObservers = new ContentObservable();
    private final ContentObserver watcher = new ContentObserver(null) {
        @Override
        public void onChange(boolean isOwn) {
            AbstractCursor.this.onChange(false);
        }
    };
    private Bundle extras = Bundle.EMPTY;
    private Uri notificationUri;

    @Override
    public int getType(int column) {
        return FIELD_TYPE_STRING;
    }

    @Override
    public byte[] getBlob(int column) {
        throw new UnsupportedOperationException("getBlob is not supported");
    }

    @Override
    public void copyStringToBuffer(int column, CharArrayBuffer buffer) {
        String text = Objects.toString(getString(column), "");
        if (buffer.data == null || buffer.data.length < text.length()) {
            buffer.data = new char[text.length()];
        }
        text.getChars(0, text.length(), buffer.data, 0);
        buffer.sizeCopied = text.length();
    }

    @Override
    public int getColumnCount() {
        return getColumnNames().length;
    }

    @Override
    public String getColumnName(int column) {
        return getColumnNames()[column];
    }

    /** Case and the name of a table do not count. */
    @Override
    public int getColumnIndex(String name) {
        String[] names = getColumnNames();
        for (int column = 0; column < names.length; column++) {
            if (names[column].equalsIgnoreCase(name.substring(name.lastIndexOf('.') + 1))) {
                return column;
            }
        }
        return -1;
    }

    @Override
    public int getColumnIndexOrThrow(String name) {
        int column = getColumnIndex(name);
        if (column < 0) {
            throw new IllegalArgumentException(
                    "column '" + name + "' does not exist. Available columns: " + Arrays.toString(getColumnNames()));
        }
        return column;
    }

    /** A subclass may refuse a move. */
    public boolean onMove(int from, int to) {
        return true;
    }

    @Override
    public final int getPosition() {
        return mPos;
    }

    @Override
    public final boolean moveToPosition(int position) {
        int count = getCount();
        boolean isOnRow = position >= 0 && position < count && (position == mPos || onMove(mPos, position));
        mPos = isOnRow ? position : position >= count ? count : -1;
        return isOnRow;
    }

    @Override
    public final boolean move(int offset) {
        return moveToPosition(mPos + offset);
    }

    @Override
    public final boolean moveToFirst() {
        return moveToPosition(0);
    }

    @Override
    public final boolean moveToLast() {
        return moveToPosition(getCount() - 1);
    }

    @Override
    public final boolean moveToNext() {
        return move(1);
    }

    @Override
    public final boolean moveToPrevious() {
        return move(-1);
    }

    @Override
    public final boolean isFirst() {
        return getCount() > 0 && mPos == 0;
    }

    @Override
    public final boolean isLast() {
        return getCount() > 0 && mPos == getCount() - 1;
    }

    @Override
    public final boolean isBeforeFirst() {
        return getCount() == 0 || mPos == -1;
    }

    @Override
    public final boolean isAfterLast() {
        return getCount() == 0 || mPos == getCount();
    }

    protected void checkPosition() {
        if (mPos == -1 || mPos == getCount()) {
            throw new CursorIndexOutOfBoundsException(mPos, getCount());
        }
    }

    @Override
    public void deactivate() {
        dataObservers.notifyInvalidated();
    }

    @Override
    public boolean requery() {
        dataObservers.notifyChanged();
        return true;
    }

    @Override
    public boolean isClosed() {
        return mClosed;
    }

    @Override
    public void close() {
        mClosed = true;
        stopWatching();
        contentObservers.unregisterAll();
        dataObservers.notifyInvalidated();
    }

    @Override
    public void registerContentObserver(ContentObserver observer) {
        contentObservers.registerObserver(observer);
    }

    @Override
    public void unregisterContentObserver(ContentObserver observer) {
        if (!mClosed) {
            contentObservers.unregisterObserver(observer);
        }
    }

    @Override
    public void registerDataSetObserver(DataSetObserver observer) {
        dataObservers.registerObserver(observer);
    }

    @Override
    public void unregisterDataSetObserver(DataSetObserver observer) {
        dataObservers.unregisterObserver(observer);
    }

    protected void onChange(boolean isOwn) {
        contentObservers.dispatchChange(isOwn);
    }

    @Override
    public void setNotificationUri(ContentResolver resolver, Uri uri) {
        stopWatching();
        notificationUri = uri;
        mContentResolver = resolver;
        resolver.registerContentObserver(uri, true, watcher);
    }

    private void stopWatching() {
        if (mContentResolver != null) {
            mContentResolver.unregisterContentObserver(watcher);
        }
    }

    @Override
    public Uri getNotificationUri() {
        return notificationUri;
    }

    @Override
    public boolean getWantsAllOnMoveCalls() {
        return false;
    }

    @Override
    public void setExtras(Bundle extras) {
        this.extras = extras == null ? Bundle.EMPTY : extras;
    }

    @Override
    public Bundle getExtras() {
        return extras;
    }

    @Override
    public Bundle respond(Bundle request) {
        return Bundle.EMPTY;
    }
}
