package java.lang;

import dalvik.run.Define;
import dalvik.system.BaseDexClassLoader;
import java.security.ProtectionDomain;
import jdk.internal.loader.BootLoader;

final class Class_ {
    private ClassLoader classLoader;

    @Define private transient ProtectionDomain domain;
    @Define private transient Object[] signers;

    ClassLoader getClassLoader0() {
        return ClassLoader_.constructed(classLoader);
    }

    /** There are no named modules: a class is in its loader's unnamed one. */
    public Module getModule() {
        ClassLoader loader = getClassLoader0();
        return loader == null ? BootLoader.getUnnamedModule() : loader.getUnnamedModule();
    }

    private ProtectionDomain getProtectionDomain0() {
        Class<?> self = (Class<?>) (Object) this;
        if (domain == null && !self.isArray() && getClassLoader0() instanceof BaseDexClassLoader loader) {
            domain = BaseDexClassLoader.domainOf(loader, self);
        }
        return domain;
    }

    public Object[] getSigners() {
        Object[] known = signers;
        return known == null ? null : known.clone();
    }

    void setSigners(Object[] signers) {
        this.signers = signers;
    }

    /** DEX has no form for annotations on uses of types. */
    byte[] getRawTypeAnnotations() {
        return null;
    }
}
