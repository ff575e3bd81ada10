package android.content;

import android.app.ActivityThread;
import android.os.Handler;
import android.os.Looper;
import android.text.TextUtils;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;

/** A clipboard of the run's own, which starts empty. */
public class ClipboardManager {
    private final List<OnPrimaryClipChangedListener> listeners = new CopyOnWriteArrayList<>();
    private volatile ClipData clip;

    public interface OnPrimaryClipChangedListener {
        void onPrimaryClipChanged();
    }

    ClipboardManager() {}

    public void setPrimaryClip(ClipData data) {
        replace(Objects.requireNonNull(data));
    }

    public void clearPrimaryClip() {
        replace(null);
    }

    private void replace(ClipData data) {
        clip = data;
        listeners.forEach(listener -> new Handler(Looper.getMainLooper()).post(listener::onPrimaryClipChanged));
    }

    public ClipData getPrimaryClip() {
        return clip;
    }

    public ClipDescription getPrimaryClipDescription() {
        ClipData data = clip;
        return data == null ? null : data.getDescription();
    }

    public boolean hasPrimaryClip() {
        return clip != null;
    }

    public void setText(CharSequence text) {
        setPrimaryClip(ClipData.newPlainText(null, text));
    }

    public CharSequence getText() {
        ClipData data = clip;
        return data == null ? null : data.getItemAt(0).coerceToText(ActivityThread.appContext());
    }

    public boolean hasText() {
        return !TextUtils.isEmpty(getText());
    }

    public void addPrimaryClipChangedListener(OnPrimaryClipChangedListener listener) {
        listeners.add(listener);
    }

    public void removePrimaryClipChangedListener(OnPrimaryClipChangedListener listener) {
        listeners.remove(listener);
    }
}
