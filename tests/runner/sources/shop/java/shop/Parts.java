package shop;

import android.app.Service;
import android.content.BroadcastReceiver;
import android.content.ContentProvider;
import android.content.ContentValues;
import android.content.Context;
import android.content.Intent;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.os.Binder;
import android.os.IBinder;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The components that the manifest names. */
public class Parts {
    static final BlockingQueue<String> EVENTS = new LinkedBlockingQueue<>();

    public static class Bell extends BroadcastReceiver {
        @Override
        public void onReceive(Context context, Intent intent) {
            setResultData(getResultData() + " bell");
        }
    }

    public static class Till extends Service {
        @Override
        public void onCreate() {
            EVENTS.add("create " + getPackageName());
        }

        @Override
        public int onStartCommand(Intent intent, int flags, int startId) {
            EVENTS.add("start " + startId);
            return START_STICKY;
        }

        @Override
        public IBinder onBind(Intent intent) {
            return new Binder();
        }

        @Override
        public void onDestroy() {
            EVENTS.add("destroy");
        }
    }

    public static class Stock extends ContentProvider {
        private String item;

        @Override
        public boolean onCreate() {
            return Shell.STEPS.add("provider");
        }

        @Override
        public Uri insert(Uri uri, ContentValues values) {
            item = values.getAsString("item");
            getContext().getContentResolver().notifyChange(uri, null);
            return uri;
        }

        @Override
        public Cursor query(Uri uri, String[] projection, String selection, String[] arguments, String order) {
            MatrixCursor rows = new MatrixCursor(projection);
            rows.addRow(new Object[] {item + " " + selection});
            return rows;
        }

        @Override
        public String getType(Uri uri) {
            throw new UnsupportedOperationException();
        }

        @Override
        public int delete(Uri uri, String selection, String[] arguments) {
            throw new UnsupportedOperationException();
        }

        @Override
        public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
            throw new UnsupportedOperationException();
        }
    }
}
