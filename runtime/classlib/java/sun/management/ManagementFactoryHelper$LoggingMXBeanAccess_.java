package sun.management;

class ManagementFactoryHelper$LoggingMXBeanAccess_ {
    /** The JDK looks for the module by its name. */
    private static Class<?> loadLoggingClass(String name) throws ClassNotFoundException {
        return Class.forName(name, false, null);
    }
}
