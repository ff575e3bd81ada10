package java.lang.reflect;

import dalvik.run.Android;
import jdk.internal.reflect.Reflection;

abstract class Constructor_<T> {
    public T newInstance(Object... arguments) throws InstantiationException, IllegalAccessException, InvocationTargetException {
        boolean checksAccess = !((AccessibleObject) (Object) this).override;
        Class<?> caller = checksAccess ? Reflection.getCallerClass() : null;
        return Android.ENABLED ? newInstance0(arguments, checksAccess, caller) : newInstanceWithCaller(arguments, checksAccess, caller);
    }

    /** Its frame stands for ART's native method of this name, and those below it are not shown. */
    private T newInstance0(Object[] arguments, boolean checksAccess, Class<?> caller)
            throws InstantiationException, IllegalAccessException, InvocationTargetException {
        return newInstanceWithCaller(arguments, checksAccess, caller);
    }

    native T newInstanceWithCaller(Object[] arguments, boolean checksAccess, Class<?> caller)
            throws InstantiationException, IllegalAccessException, InvocationTargetException;
}
