package android.database;

import android.net.Uri;

public class ContentObservable extends Observable<ContentObserver> {
    public void dispatchChange(boolean isOwn) {
        dispatchChange(isOwn, null);
    }

    public void dispatchChange(boolean isOwn, Uri uri) {
        synchronized (mObservers) {
            for (ContentObserver observer : mObservers) {
                if (!isOwn || observer.deliverSelfNotifications()) {
                    observer.dispatchChange(isOwn, uri);
                }
            }
        }
    }

    public void notifyChange(boolean isOwn) {
        synchronized (mObservers) {
            mObservers.forEach(observer -> observer.onChange(isOwn, null));
        }
    }
}
