package javax.tools;

class ToolProvider_ {
    /** No module has a name, so the JDK's own tools are known by their loader. */
    private static <T> boolean matches(T tool, String module) {
        return tool.getClass().getClassLoader() == null;
    }
}
