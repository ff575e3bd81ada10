package android.database;

/** A subclass overrides what it wants to hear of. */
public abstract class DataSetObserver {
    public void onChanged() {}

    public void onInvalidated() {}
}
