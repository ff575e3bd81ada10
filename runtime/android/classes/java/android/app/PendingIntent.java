package android.app;

import android.content.Context;
import android.content.Intent;
import android.os.Binder;
import android.os.Bundle;
import android.os.Parcel;
import android.os.Parcelable;
import android.os.Process;
import android.util.AndroidException;
import dalvik.run.Missing;
import dalvik.run.app.AppManifest;
import dalvik.run.app.Broadcasts;
import dalvik.run.framework.Creators;
import java.util.HashMap;
import java.util.Map;

/** An intent that is kept to be sent later. Asking twice for the same gives the same one. */
public final class PendingIntent implements Parcelable {
    public static final int FLAG_ONE_SHOT = 1 << 30, FLAG_NO_CREATE = 1 << 29, FLAG_CANCEL_CURRENT = 1 << 28;
    public static final int FLAG_UPDATE_CURRENT = 1 << 27, FLAG_IMMUTABLE = 1 << 26, FLAG_MUTABLE = 1 << 25;
    public static final Creator<PendingIntent> CREATOR =
            Creators.of(PendingIntent::readPendingIntentOrNullFromParcel, PendingIntent[]::new);

    private static final Map<Key, PendingIntent> LIVE = new HashMap<>();

    private enum Kind { ACTIVITY, BROADCAST, SERVICE, FOREGROUND_SERVICE }

    private record Key(Kind kind, int requestCode, int flags, Intent.FilterComparison intent) {}

    public static class CanceledException extends AndroidException {
        public CanceledException() {}

        public CanceledException(String name) {
            super(name);
        }
    }

    /** A parcel carries this in its place. */
    private final class Token extends Binder {
        PendingIntent owner() {
            return PendingIntent.this;
        }
    }

    private final Key key;
    private final Token token = new Token();
    private volatile Intent intent;

    private PendingIntent(Key key) {
        this.key = key;
        intent = key.intent.getIntent();
    }

    public static PendingIntent getActivity(Context context, int requestCode, Intent intent, int flags) {
        return obtain(Kind.ACTIVITY, requestCode, intent, flags);
    }

    public static PendingIntent getActivity(
            Context context, int requestCode, Intent intent, int flags, Bundle options) {
        return getActivity(context, requestCode, intent, flags);
    }

    public static PendingIntent getBroadcast(Context context, int requestCode, Intent intent, int flags) {
        return obtain(Kind.BROADCAST, requestCode, intent, flags);
    }

    public static PendingIntent getService(Context context, int requestCode, Intent intent, int flags) {
        return obtain(Kind.SERVICE, requestCode, intent, flags);
    }

    public static PendingIntent getForegroundService(Context context, int requestCode, Intent intent, int flags) {
        return obtain(Kind.FOREGROUND_SERVICE, requestCode, intent, flags);
    }

    private static synchronized PendingIntent obtain(Kind kind, int requestCode, Intent intent, int flags) {
        int mutability = flags & (FLAG_IMMUTABLE | FLAG_MUTABLE);
        if (mutability == (FLAG_IMMUTABLE | FLAG_MUTABLE)) {
            throw new IllegalArgumentException("Cannot set both FLAG_IMMUTABLE and FLAG_MUTABLE for PendingIntent");
        }
        if (mutability == 0 && AppManifest.targetSdk() >= 31) {
            throw new IllegalArgumentException(
                    "Targeting S+ (version 31 and above) requires that one of FLAG_IMMUTABLE or"
                    + " FLAG_MUTABLE be specified when creating a PendingIntent.");
        }
        int lasting = flags & ~(FLAG_NO_CREATE | FLAG_CANCEL_CURRENT | FLAG_UPDATE_CURRENT);
        Key key = new Key(kind, requestCode, lasting, new Intent.FilterComparison(new Intent(intent)));
        if ((flags & FLAG_CANCEL_CURRENT) != 0) {
            LIVE.remove(key);
        }
        PendingIntent found = (flags & FLAG_NO_CREATE) != 0
                ? LIVE.get(key) : LIVE.computeIfAbsent(key, PendingIntent::new);
        if (found != null && (flags & FLAG_UPDATE_CURRENT) != 0) {
            found.intent = key.intent.getIntent();
        }
        return found;
    }

    public void cancel() {
        synchronized (PendingIntent.class) {
            LIVE.remove(key, this);
        }
    }

    public void send() throws CanceledException {
        send(null, 0, null);
    }

    public void send(int code) throws CanceledException {
        send(null, code, null);
    }

    public void send(Context context, int code, Intent additions) throws CanceledException {
        synchronized (PendingIntent.class) {
            if ((key.flags & FLAG_ONE_SHOT) != 0 ? !LIVE.remove(key, this) : LIVE.get(key) != this) {
                throw new CanceledException();
            }
        }
        Intent sent = new Intent(intent);
        if (additions != null && !isImmutable()) {
            sent.fillIn(additions, key.flags);
        }
        switch (key.kind) {
            case BROADCAST -> Broadcasts.send(sent, null);
            case SERVICE, FOREGROUND_SERVICE -> RunningService.start(sent);
            case ACTIVITY -> {
                Missing.note("android.content.Context.startActivity");
                throw new NoSuchMethodError("android.content.Context.startActivity: there is no screen");
            }
        }
    }

    public boolean isImmutable() {
        return (key.flags & FLAG_IMMUTABLE) != 0;
    }

    public boolean isActivity() {
        return key.kind == Kind.ACTIVITY;
    }

    public boolean isBroadcast() {
        return key.kind == Kind.BROADCAST;
    }

    public boolean isService() {
        return key.kind == Kind.SERVICE;
    }

    public String getCreatorPackage() {
        return AppManifest.packageName();
    }

    public String getTargetPackage() {
        return getCreatorPackage();
    }

    public int getCreatorUid() {
        return Process.myUid();
    }

    public static void writePendingIntentOrNullToParcel(PendingIntent pending, Parcel parcel) {
        parcel.writeStrongBinder(pending == null ? null : pending.token);
    }

    public static PendingIntent readPendingIntentOrNullFromParcel(Parcel parcel) {
        return parcel.readStrongBinder() instanceof Token token ? token.owner() : null;
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel parcel, int flags) {
        writePendingIntentOrNullToParcel(this, parcel);
    }
}
