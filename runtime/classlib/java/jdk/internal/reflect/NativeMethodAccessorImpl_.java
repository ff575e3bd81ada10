package jdk.internal.reflect;

import java.lang.reflect.Method;

abstract class NativeMethodAccessorImpl_ {
    private Method method;
    private DelegatingMethodAccessorImpl parent;
    private volatile int generated;

    /** The class of a lambda has no name by which a generated accessor could find it. */
    void setParent(DelegatingMethodAccessorImpl parent) {
        this.parent = parent;
        generated = method.getDeclaringClass().isSynthetic() ? 1 : 0;
    }
}
