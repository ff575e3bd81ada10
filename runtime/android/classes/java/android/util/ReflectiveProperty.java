package android.util;

import dalvik.run.Sandbox;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** A public getter and perhaps a setter, or else a public field. */
final class ReflectiveProperty<T, V> extends Property<T, V> {
    private final Method getter;
    private final Method setter;
    private final Field field;

    ReflectiveProperty(Class<T> holder, Class<V> type, String name) {
        super(type, name);
        String capital = Character.toUpperCase(name.charAt(0)) + name.substring(1);
        getter = method(holder, "get" + capital) != null
                ? method(holder, "get" + capital) : method(holder, "is" + capital);
        setter = getter == null ? null : method(holder, "set" + capital, getter.getReturnType());
        field = getter != null
                ? null : Arrays.stream(holder.getFields()).filter(it -> it.getName().equals(name)).findFirst()
                .orElseThrow(() -> new NoSuchPropertyException(
                        "No accessor method or field found for property with name " + name));
        // The library's reflection is not checked, so it must not reach what the program could not.
        Member member = getter != null ? getter : field;
        Class<?> owner = member.getDeclaringClass();
        boolean isFrameworks = owner.getName().startsWith("android.") && Modifier.isPublic(owner.getModifiers());
        if (Sandbox.guards(owner, null) && !isFrameworks) {
            throw Sandbox.denial(member);
        }
        Class<?> found = getter != null ? getter.getReturnType() : field.getType();
        if (found != type && MethodType.methodType(found).wrap().returnType() != type) {
            throw new NoSuchPropertyException(
                    "Underlying type (" + found + ") does not match Property type (" + type + ")");
        }
    }

    /** Only an instance's methods count. */
    private static Method method(Class<?> holder, String name, Class<?>... parameters) {
        try {
            Method found = holder.getMethod(name, parameters);
            return Modifier.isStatic(found.getModifiers()) ? null : found;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    @SuppressWarnings("unchecked")
    @Override
    public V get(T holder) {
        try {
            return (V) (getter != null ? getter.invoke(holder) : field.get(holder));
        } catch (ReflectiveOperationException failure) {
            throw new RuntimeException(failure.getCause());
        }
    }

    @Override
    public void set(T holder, V value) {
        try {
            if (setter != null) {
                setter.invoke(holder, value);
            } else if (field != null) {
                field.set(holder, value);
            } else {
                super.set(holder, value);
            }
        } catch (ReflectiveOperationException failure) {
            throw new RuntimeException(failure.getCause());
        }
    }

    @Override
    public boolean isReadOnly() {
        return setter == null && field == null;
    }
}
