package java.lang;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The public members of a class, in the order in which Android lists them. */
final class ArtMembers {
    private ArtMembers() {}

    /** Sorted, and of those with one signature only the first that is met. */
    static Method[] publicMethods(Class<?> type) {
        Set<Method> methods = new TreeSet<>(ArtMembers::compare);
        for (Class<?> holder : holders(type)) {
            Collections.addAll(methods, ((Class_) (Object) holder).privateGetDeclaredMethods(true));
        }
        return methods.toArray(new Method[0]);
    }

    static Field[] publicFields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> holder : holders(type)) {
            Collections.addAll(fields, ((Class_) (Object) holder).privateGetDeclaredFields(true));
        }
        return fields.toArray(new Field[0]);
    }

    static String describeAbsent(Class<?> type, String name, Class<?>[] parameters) {
        List<Class<?>> types = parameters == null ? List.of() : Arrays.asList(parameters);
        return parameters != null && types.contains(null) ? "parameter type is null" : type.getName() + "." + name + " " + types;
    }

    /** The class and its superclasses, and then their interfaces. */
    private static Set<Class<?>> holders(Class<?> type) {
        Set<Class<?>> holders = new LinkedHashSet<>();
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            holders.add(each);
        }
        addInterfaces(type, holders);
        return holders;
    }

    /** Those of the superclass come first, and each interface after those that it extends. */
    private static void addInterfaces(Class<?> type, Set<Class<?>> found) {
        if (type.getSuperclass() != null) {
            addInterfaces(type.getSuperclass(), found);
        }
        for (Class<?> direct : type.getInterfaces()) {
            if (!found.contains(direct)) {
                addInterfaces(direct, found);
                found.add(direct);
            }
        }
    }

    private static int compare(Method first, Method second) {
        int order = first.getName().compareTo(second.getName());
        if (order == 0) {
            order = first.getParameterCount() - second.getParameterCount();
        }
        if (order == 0) {
            order = Arrays.compare(first.getParameterTypes(), second.getParameterTypes(),
                    (x, y) -> x.descriptorString().compareTo(y.descriptorString()));
        }
        return order != 0 ? order : first.getReturnType().getName().compareTo(second.getReturnType().getName());
    }
}
