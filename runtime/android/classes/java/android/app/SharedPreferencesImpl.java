package android.app;

import android.content.SharedPreferences;
import android.os.Handler;
import android.os.Looper;
import dalvik.run.app.AppManifest;
import dalvik.run.app.PreferencesFile;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;

/** The values of one file. {@code apply} writes as soon as {@code commit}, so nothing is lost when the run ends. */
final class SharedPreferencesImpl implements SharedPreferences {
    private static final Map<File, SharedPreferencesImpl> OPEN = new HashMap<>();

    private final File mFile;
    private final Map<String, Object> mMap;
    private final Set<OnSharedPreferenceChangeListener> listeners = Collections.newSetFromMap(new WeakHashMap<>());

    private SharedPreferencesImpl(File file) {
        mFile = file;
        mMap = PreferencesFile.read(file);
    }

    static synchronized SharedPreferences of(File file) {
        return OPEN.computeIfAbsent(file, SharedPreferencesImpl::new);
    }

    static synchronized boolean delete(File file) {
        OPEN.remove(file);
        return file.delete() || !file.exists();
    }

    static synchronized boolean move(File from, File to) {
        if (!from.exists()) {
            return true;
        }
        OPEN.remove(to);
        return PreferencesFile.write(to, PreferencesFile.read(from)) && (from.equals(to) || delete(from));
    }

    @Override
    public synchronized Map<String, ?> getAll() {
        return new HashMap<>(mMap);
    }

    private synchronized Object get(String key, Object fallback) {
        return mMap.getOrDefault(key, fallback);
    }

    @Override
    public String getString(String key, String fallback) {
        return (String) get(key, fallback);
    }

    @Override
    @SuppressWarnings("unchecked")
    public Set<String> getStringSet(String key, Set<String> fallback) {
        return (Set<String>) get(key, fallback);
    }

    @Override
    public int getInt(String key, int fallback) {
        return (Integer) get(key, fallback);
    }

    @Override
    public long getLong(String key, long fallback) {
        return (Long) get(key, fallback);
    }

    @Override
    public float getFloat(String key, float fallback) {
        return (Float) get(key, fallback);
    }

    @Override
    public boolean getBoolean(String key, boolean fallback) {
        return (Boolean) get(key, fallback);
    }

    @Override
    public boolean contains(String key) {
        return get(key, null) != null;
    }

    @Override
    public Editor edit() {
        return new EditorImpl();
    }

    @Override
    public synchronized void registerOnSharedPreferenceChangeListener(OnSharedPreferenceChangeListener listener) {
        listeners.add(listener);
    }

    @Override
    public synchronized void unregisterOnSharedPreferenceChangeListener(OnSharedPreferenceChangeListener listener) {
        listeners.remove(listener);
    }

    /** A null value removes its key. Gives whether the file is up to date. */
    private boolean change(boolean clears, Map<String, Object> edits) {
        List<String> changed = new ArrayList<>();
        List<OnSharedPreferenceChangeListener> told;
        boolean isSaved;
        synchronized (this) {
            if (clears) {
                mMap.clear();
            }
            edits.forEach((key, value) -> {
                if (!Objects.equals(value, value == null ? mMap.remove(key) : mMap.put(key, value))) {
                    changed.add(0, key);
                }
            });
            isSaved = !clears && changed.isEmpty() && mFile.exists() || PreferencesFile.write(mFile, mMap);
            told = List.copyOf(listeners);
        }
        if (!told.isEmpty()) {
            if (clears && AppManifest.targetSdk() >= 30) {
                changed.add(0, null);
            }
            tell(told, changed);
        }
        return isSaved;
    }

    private void tell(List<OnSharedPreferenceChangeListener> told, List<String> keys) {
        if (Looper.myLooper() == Looper.getMainLooper()) {
            keys.forEach(key -> told.forEach(listener -> listener.onSharedPreferenceChanged(this, key)));
        } else {
            new Handler(Looper.getMainLooper()).post(() -> tell(told, keys));
        }
    }

    private final class EditorImpl implements Editor {
        private Map<String, Object> edits = new HashMap<>();
        private boolean clears;

        private synchronized Editor put(String key, Object value) {
            edits.put(key, value);
            return this;
        }

        @Override
        public Editor putString(String key, String value) {
            return put(key, value);
        }

        @Override
        public Editor putStringSet(String key, Set<String> values) {
            return put(key, values == null ? null : new HashSet<>(values));
        }

        @Override
        public Editor putInt(String key, int value) {
            return put(key, value);
        }

        @Override
        public Editor putLong(String key, long value) {
            return put(key, value);
        }

        @Override
        public Editor putFloat(String key, float value) {
            return put(key, value);
        }

        @Override
        public Editor putBoolean(String key, boolean value) {
            return put(key, value);
        }

        @Override
        public Editor remove(String key) {
            return put(key, null);
        }

        @Override
        public synchronized Editor clear() {
            clears = true;
            return this;
        }

        @Override
        public synchronized boolean commit() {
            Map<String, Object> taken = edits;
            boolean cleared = clears;
            edits = new HashMap<>();
            clears = false;
            return change(cleared, taken);
        }

        @Override
        public void apply() {
            commit();
        }
    }
}
