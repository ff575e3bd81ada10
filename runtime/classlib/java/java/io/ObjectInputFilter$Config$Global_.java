package java.io;

import dalvik.run.LibraryResources;
import java.io.ObjectInputFilter.Status;
import java.util.List;
import java.util.function.Function;

/** No class is in a named module, yet a pattern such as {@code java.base/*} must match the library's classes that came from one. */
class ObjectInputFilter$Config$Global_ {
    /** One for each pattern that is not a limit. */
    private List<Function<Class<?>, Status>> filters;

    static ObjectInputFilter createFilter(String patterns, boolean checksComponents) {
        ObjectInputFilter filter = original$createFilter(patterns, checksComponents);
        int index = 0;
        for (String pattern : patterns.split(";")) {
            if (pattern.isEmpty() || pattern.contains("=")) {
                continue;
            }
            if (pattern.contains("/")) {
                filtersOf(filter).set(index, inModule(pattern, checksComponents));
            }
            index++;
        }
        return filter;
    }

    private static Function<Class<?>, Status> inModule(String pattern, boolean checksComponents) {
        int start = pattern.startsWith("!") ? 1 : 0, slash = pattern.indexOf('/');
        String module = pattern.substring(start, slash);
        String anywhere = pattern.substring(0, start) + pattern.substring(slash + 1);
        Function<Class<?>, Status> byName = filtersOf(original$createFilter(anywhere, checksComponents)).get(0);
        return type -> module.equals(LibraryResources.moduleOf(type)) ? byName.apply(type) : Status.UNDECIDED;
    }

    private static List<Function<Class<?>, Status>> filtersOf(ObjectInputFilter filter) {
        return ((ObjectInputFilter$Config$Global_) filter).filters;
    }

    private static native ObjectInputFilter original$createFilter(String patterns, boolean checksComponents);
}
