package android.util;

public abstract class Property<T, V> {
    private final Class<V> type;
    private final String name;

    public Property(Class<V> type, String name) {
        this.type = type;
        this.name = name;
    }

    public static <T, V> Property<T, V> of(Class<T> holder, Class<V> type, String name) {
        return new ReflectiveProperty<>(holder, type, name);
    }

    public abstract V get(T holder);

    public void set(T holder, V value) {
        throw new UnsupportedOperationException("Property " + name + " is read-only");
    }

    public boolean isReadOnly() {
        return false;
    }

    public String getName() {
        return name;
    }

    public Class<V> getType() {
        return type;
    }
}
