package android.database;

import java.util.ArrayList;

public abstract class Observable<T> {
    protected final ArrayList<T> mObservers = new ArrayList<>();

    public void registerObserver(T observer) {
        synchronized (mObservers) {
            if (mObservers.contains(checked(observer))) {
                throw new IllegalStateException("Observer " + observer + " is already registered.");
            }
            mObservers.add(observer);
        }
    }

    public void unregisterObserver(T observer) {
        synchronized (mObservers) {
            if (!mObservers.remove(checked(observer))) {
                throw new IllegalStateException("Observer " + observer + " was not registered.");
            }
        }
    }

    private T checked(T observer) {
        if (observer == null) {
            throw new IllegalArgumentException("The observer is null.");
        }
        return observer;
    }

    public void unregisterAll() {
        synchronized (mObservers) {
            mObservers.clear();
        }
    }
}
