package java.lang;

import dalvik.run.Android;
import dalvik.run.Define;
import dalvik.run.Missing;
import dalvik.run.libcore.Callers;
import dalvik.system.BaseDexClassLoader;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.security.ProtectionDomain;
import java.util.Objects;
import java.util.Set;
import jdk.internal.loader.BootLoader;
import jdk.internal.reflect.Reflection;
import jdk.internal.reflect.ReflectionFactory;
import jdk.internal.vm.annotation.Hidden;

public final class Class_ {
    public ClassLoader classLoader;
    private Class<?> componentType;

    @Define private transient ProtectionDomain domain;
    @Define private transient Object[] signers;

    /** Set by the VM if the class can be unloaded: it stays while this object does. */
    @Define private transient Object anchor;

    /** With the sign bit set, once they have been read. */
    @Define private transient int modifiers;

    /** The class itself, if it has none. */
    @Define private transient Class<?> superclass;

    /** Set by the first {@code Array.newInstance} of this class, for compiled code to use. */
    @Define private transient Class<?> arrayClass;

    /** What the VM has said of its place among other classes. {@code Boolean.FALSE} stands for null. */
    @Define private transient Object declaringClass, enclosingMethod, simpleBinaryName;

    @Define private transient Class<?> nestHost;
    @Define private transient Class<?>[] declaredClasses, permittedSubclasses;

    /** Each is 1 or -1, once it has been read. */
    @Define private transient byte hidden, record;

    /** In Android mode, once they have been listed. */
    @Define private transient Method[] methodsInArtOrder;

    public Class<?> getSuperclass() {
        Class<?> self = (Class<?>) (Object) this, known = superclass;
        if (known == null) {
            known = readSuperclass();
            superclass = known = known == null ? self : known;
        }
        return known == self ? null : known;
    }

    public boolean isInterface() {
        Class<?> self = (Class<?>) (Object) this;
        return getSuperclass() == null && self != Object.class && !self.isPrimitive();
    }

    public boolean isArray() {
        return componentType != null;
    }

    public int getModifiers() {
        int known = modifiers;
        if (known == 0) {
            known = readModifiers() | Integer.MIN_VALUE;
            modifiers = known;
        }
        return known & Integer.MAX_VALUE;
    }

    public Set<AccessFlag> accessFlags() {
        Class<?> self = (Class<?>) (Object) this;
        if (self.isArray() || self.isMemberClass() || self.isLocalClass() || self.isAnonymousClass()) {
            return AccessFlag.maskToAccessFlags(getModifiers(), AccessFlag.Location.INNER_CLASS);
        }
        // DEX drops this flag, which every class has had since Java 8 whatever its file says.
        int implied = self.isInterface() || self.isPrimitive() ? 0 : AccessFlag.SUPER.mask();
        return AccessFlag.maskToAccessFlags(getModifiers() | implied, AccessFlag.Location.CLASS);
    }

    ClassLoader getClassLoader0() {
        return ClassLoader_.constructed(classLoader);
    }

    @SuppressWarnings("removal")
    public ClassLoader getClassLoader() {
        ClassLoader loader = getClassLoader0();
        if (loader == null) {
            boolean isNamed = Android.ENABLED && !isPrimitive() && Callers.isProgram(Reflection.getCallerClass());
            return isNamed ? BootClassLoader.getInstance() : null;
        }
        if (System.getSecurityManager() != null) {
            ClassLoader.checkClassLoaderPermission(loader, Reflection.getCallerClass());
        }
        return loader;
    }

    public ProtectionDomain getProtectionDomain() {
        return Android.ENABLED && Callers.isProgram(Reflection.getCallerClass()) ? null : original$getProtectionDomain();
    }

    @SuppressWarnings("removal")
    public Field getField(String name) throws NoSuchFieldException {
        Objects.requireNonNull(name);
        SecurityManager manager = System.getSecurityManager();
        if (manager != null) {
            checkMemberAccess(manager, Member.PUBLIC, Reflection.getCallerClass(), true);
        }
        return copyOrThrow(getField0(name), name, false);
    }

    @SuppressWarnings("removal")
    public Field getDeclaredField(String name) throws NoSuchFieldException {
        Objects.requireNonNull(name);
        SecurityManager manager = System.getSecurityManager();
        if (manager != null) {
            checkMemberAccess(manager, Member.DECLARED, Reflection.getCallerClass(), true);
        }
        return copyOrThrow(searchFields(privateGetDeclaredFields(false), name), name, true);
    }

    @Hidden
    private Field copyOrThrow(Field found, String name, boolean isDeclared) throws NoSuchFieldException {
        if (found != null) {
            return getReflectionFactory().copyField(found);
        }
        if (!Android.ENABLED) {
            throw new NoSuchFieldException(name);
        }
        Class<?> self = (Class<?>) (Object) this;
        Missing.field(self, name);
        throw new NoSuchFieldException(isDeclared ? "No field " + name + " in class " + self.descriptorString() : name);
    }

    /** The message for a method or constructor that was not found. */
    private String methodToString(String name, Class<?>[] parameters) {
        if (!Android.ENABLED) {
            return original$methodToString(name, parameters);
        }
        Class<?> self = (Class<?>) (Object) this;
        Missing.method(self, name, parameters);
        return ArtMembers.describeAbsent(self, name, parameters);
    }

    private Method[] privateGetPublicMethods() {
        if (!Android.ENABLED) {
            return original$privateGetPublicMethods();
        }
        Method[] known = methodsInArtOrder;
        return known != null ? known : (methodsInArtOrder = ArtMembers.publicMethods((Class<?>) (Object) this));
    }

    private Field[] privateGetPublicFields() {
        return Android.ENABLED ? ArtMembers.publicFields((Class<?>) (Object) this) : original$privateGetPublicFields();
    }

    public <U> Class<? extends U> asSubclass(Class<U> base) {
        Class<?> self = (Class<?>) (Object) this;
        if (!base.isAssignableFrom(self) && Android.ENABLED) {
            throw new ClassCastException(self + " cannot be cast to " + base.getName());
        }
        return original$asSubclass(base);
    }

    /** There are no named modules: a class is in its loader's unnamed one. */
    public Module getModule() {
        ClassLoader loader = getClassLoader0();
        return loader == null ? BootLoader.getUnnamedModule() : loader.getUnnamedModule();
    }

    private ProtectionDomain getProtectionDomain0() {
        Class<?> self = (Class<?>) (Object) this;
        // A proxy's class came from no entry of the loader's path.
        boolean isMade = self.isArray() || Proxy.isProxyClass(self);
        if (domain == null && !isMade && getClassLoader0() instanceof BaseDexClassLoader loader) {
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

    private Class<?> getDeclaringClass0() {
        Object known = declaringClass;
        if (known == null) {
            declaringClass = known = Objects.requireNonNullElse(readDeclaringClass(), Boolean.FALSE);
        }
        return known == Boolean.FALSE ? null : (Class<?>) known;
    }

    private Object[] getEnclosingMethod0() {
        Object known = enclosingMethod;
        if (known == null) {
            enclosingMethod = known = Objects.requireNonNullElse(readEnclosingMethod(), Boolean.FALSE);
        }
        return known == Boolean.FALSE ? null : (Object[]) known;
    }

    private String getSimpleBinaryName0() {
        Object known = simpleBinaryName;
        if (known == null) {
            simpleBinaryName = known = Objects.requireNonNullElse(readSimpleBinaryName(), Boolean.FALSE);
        }
        return known == Boolean.FALSE ? null : (String) known;
    }

    private Class<?> getNestHost0() {
        Class<?> known = nestHost;
        return known != null ? known : (nestHost = readNestHost());
    }

    public boolean isHidden() {
        byte known = hidden;
        return (known != 0 ? known : (hidden = (byte) (readIsHidden() ? 1 : -1))) > 0;
    }

    private boolean isRecord0() {
        byte known = record;
        return (known != 0 ? known : (record = (byte) (readIsRecord() ? 1 : -1))) > 0;
    }

    private Class<?>[] getDeclaredClasses0() {
        Class<?>[] known = declaredClasses;
        return (known != null ? known : (declaredClasses = readDeclaredClasses())).clone();
    }

    private Class<?>[] getPermittedSubclasses0() {
        Class<?>[] known = permittedSubclasses;
        if (known == null) {
            // An array of just null says that it is not sealed.
            permittedSubclasses = known = Objects.requireNonNullElse(readPermittedSubclasses(), new Class<?>[] {null});
        }
        return known.length == 1 && known[0] == null ? null : known.clone();
    }

    public native boolean isPrimitive();

    native Method[] privateGetDeclaredMethods(boolean onlyPublic);

    native Field[] privateGetDeclaredFields(boolean onlyPublic);

    private native Field getField0(String name);

    private static native Field searchFields(Field[] fields, String name);

    private static native ReflectionFactory getReflectionFactory();

    @SuppressWarnings("removal")
    private native void checkMemberAccess(SecurityManager manager, int which, Class<?> caller, boolean checksProxy);

    private native ProtectionDomain original$getProtectionDomain();

    private native String original$methodToString(String name, Class<?>[] parameters);

    private native Method[] original$privateGetPublicMethods();

    private native Field[] original$privateGetPublicFields();

    private native <U> Class<? extends U> original$asSubclass(Class<U> base);

    @Define
    private native boolean readIsHidden();

    @Define
    private native boolean readIsRecord();

    @Define
    private native Class<?>[] readDeclaredClasses();

    @Define
    private native Class<?>[] readPermittedSubclasses();

    @Define
    private native Class<?> readDeclaringClass();

    @Define
    private native Object[] readEnclosingMethod();

    @Define
    private native String readSimpleBinaryName();

    @Define
    private native Class<?> readNestHost();

    @Define
    private native int readModifiers();

    @Define
    private native Class<?> readSuperclass();
}
