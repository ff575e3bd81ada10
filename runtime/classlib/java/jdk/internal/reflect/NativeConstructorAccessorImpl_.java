package jdk.internal.reflect;

import java.lang.reflect.Constructor;

abstract class NativeConstructorAccessorImpl_ {
    private Constructor<?> c;
    private DelegatingConstructorAccessorImpl parent;
    private volatile int generated;

    /** The class of a lambda has no name by which a generated accessor could find it. */
    void setParent(DelegatingConstructorAccessorImpl parent) {
        this.parent = parent;
        generated = c.getDeclaringClass().isSynthetic() ? 1 : 0;
    }
}
