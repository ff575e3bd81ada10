package android.os;

import dalvik.run.framework.Creators;

public final class PersistableBundle extends BaseBundle implements Cloneable, Parcelable {
    public static final PersistableBundle EMPTY = new PersistableBundle();
    public static final Creator<PersistableBundle> CREATOR =
            Creators.of(Parcel::readPersistableBundle, PersistableBundle[]::new);

    public PersistableBundle() {
        super(null);
    }

    public PersistableBundle(int capacity) {
        this();
    }

    public PersistableBundle(PersistableBundle other) {
        this();
        copyFrom(other, false);
    }

    @Override
    public Object clone() {
        return new PersistableBundle(this);
    }

    public PersistableBundle deepCopy() {
        PersistableBundle copy = new PersistableBundle();
        copy.copyFrom(this, true);
        return copy;
    }

    public void putPersistableBundle(String key, PersistableBundle value) {
        put(key, value);
    }

    public PersistableBundle getPersistableBundle(String key) {
        return typed(key, PersistableBundle.class, null);
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        writeEntries(out);
    }

    @Override
    public String toString() {
        return describe("PersistableBundle");
    }
}
