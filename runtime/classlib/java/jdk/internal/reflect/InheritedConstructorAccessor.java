package jdk.internal.reflect;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

/** Allocates one class and runs the constructor of one of its ancestors, as deserialization does. */
final class InheritedConstructorAccessor extends ConstructorAccessorImpl {
    private final Class<?> allocated;
    private final Constructor<?> inherited;

    InheritedConstructorAccessor(Class<?> allocated, Constructor<?> inherited) {
        this.allocated = allocated;
        this.inherited = inherited;
    }

    @Override
    public Object newInstance(Object[] arguments) throws InstantiationException, InvocationTargetException {
        return construct(allocated, inherited, arguments);
    }

    private static native Object construct(Class<?> allocated, Constructor<?> inherited, Object[] arguments)
            throws InstantiationException, InvocationTargetException;
}
