package android.util;

public abstract class IntProperty<T> extends Property<T, Integer> {
    public IntProperty(String name) {
        super(Integer.class, name);
    }

    public abstract void setValue(T holder, int value);

    @Override
    public final void set(T holder, Integer value) {
        setValue(holder, value);
    }
}
