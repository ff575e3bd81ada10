package dalvik.run.res;

import android.util.TypedValue;

/** A resource with several values: a style, an array or plurals. Only a style has a parent. */
public record Bag(int parent, int[] keys, TypedValue[] values) {
    /** Null if it has none for that key. */
    public TypedValue get(int key) {
        for (int i = 0; i < keys.length; i++) {
            if (keys[i] == key) {
                return values[i];
            }
        }
        return null;
    }
}
