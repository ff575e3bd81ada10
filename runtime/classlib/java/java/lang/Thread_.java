package java.lang;

class Thread_ {
    private ClassLoader contextClassLoader;

    public ClassLoader getContextClassLoader() {
        return ClassLoader_.constructed(contextClassLoader);
    }
}
