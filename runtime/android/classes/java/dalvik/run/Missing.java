package dalvik.run;

/**
 * Reports what reflection has not found, if it is of the platform and the program itself was asking. The VM does the same
 * for what instructions name.
 */
public final class Missing {
    private Missing() {}

    /** Reports anything else that a device has, such as a resource or a service, whoever was asking. */
    public static native void note(String what);

    public static native void type(String name);

    public static void field(Class<?> holder, String name) {
        member(holder, name, null);
    }

    public static void method(Class<?> holder, String name, Class<?>[] parameters) {
        StringBuilder descriptor = new StringBuilder("(");
        for (Class<?> parameter : parameters == null ? new Class<?>[0] : parameters) {
            if (parameter == null) {
                return;
            }
            descriptor.append(parameter.descriptorString());
        }
        member(holder, name, descriptor.append(")V").toString());
    }

    private static native void member(Class<?> holder, String name, String methodDescriptor);
}
