package android.util;

public abstract class Singleton<T> {
    /** Packers replace it by this name. */
    private T mInstance;

    protected abstract T create();

    public final synchronized T get() {
        if (mInstance == null) {
            mInstance = create();
        }
        return mInstance;
    }
}
