package android.os;

import android.util.ArrayMap;
import java.util.List;

/** Callbacks by their binders. All are in this process, so none dies. */
public class RemoteCallbackList<E extends IInterface> {
    private record Entry<E>(E callback, Object cookie) {}

    private final ArrayMap<IBinder, Entry<E>> entries = new ArrayMap<>();
    private List<Entry<E>> broadcast;
    private boolean isKilled;

    public boolean register(E callback) {
        return register(callback, null);
    }

    public synchronized boolean register(E callback, Object cookie) {
        if (!isKilled) {
            entries.put(callback.asBinder(), new Entry<>(callback, cookie));
        }
        return !isKilled;
    }

    public synchronized boolean unregister(E callback) {
        return entries.remove(callback.asBinder()) != null;
    }

    public synchronized void kill() {
        entries.clear();
        isKilled = true;
    }

    public synchronized int beginBroadcast() {
        if (broadcast != null && !broadcast.isEmpty()) {
            throw new IllegalStateException("beginBroadcast() called while already in a broadcast");
        }
        broadcast = List.copyOf(entries.values());
        return broadcast.size();
    }

    public E getBroadcastItem(int index) {
        return broadcast.get(index).callback;
    }

    public Object getBroadcastCookie(int index) {
        return broadcast.get(index).cookie;
    }

    public synchronized void finishBroadcast() {
        if (broadcast == null) {
            throw new IllegalStateException("finishBroadcast() called outside of a broadcast");
        }
        broadcast = null;
    }

    public synchronized int getRegisteredCallbackCount() {
        return entries.size();
    }

    public synchronized E getRegisteredCallbackItem(int index) {
        return isKilled ? null : entries.valueAt(index).callback;
    }

    public synchronized Object getRegisteredCallbackCookie(int index) {
        return isKilled ? null : entries.valueAt(index).cookie;
    }
}
