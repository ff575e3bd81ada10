package android.database;

import android.net.Uri;
import android.os.Handler;
import java.util.Collection;
import java.util.Collections;

/** Each form of {@code onChange} passes to the next shorter, so a subclass overrides whichever it likes. */
public abstract class ContentObserver {
    private final Handler handler;

    public ContentObserver(Handler handler) {
        this.handler = handler;
    }

    public boolean deliverSelfNotifications() {
        return false;
    }

    public void onChange(boolean isOwn) {}

    public void onChange(boolean isOwn, Uri uri) {
        onChange(isOwn);
    }

    public void onChange(boolean isOwn, Uri uri, int flags) {
        onChange(isOwn, uri);
    }

    public void onChange(boolean isOwn, Collection<Uri> uris, int flags) {
        for (Uri uri : uris) {
            onChange(isOwn, uri, flags);
        }
    }

    public final void dispatchChange(boolean isOwn) {
        dispatchChange(isOwn, null);
    }

    public final void dispatchChange(boolean isOwn, Uri uri) {
        dispatchChange(isOwn, uri, 0);
    }

    public final void dispatchChange(boolean isOwn, Uri uri, int flags) {
        dispatchChange(isOwn, Collections.singletonList(uri), flags);
    }

    public final void dispatchChange(boolean isOwn, Collection<Uri> uris, int flags) {
        if (handler == null) {
            onChange(isOwn, uris, flags);
        } else {
            handler.post(() -> onChange(isOwn, uris, flags));
        }
    }
}
