import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.*;

/** Calls the public methods of each class in `Aliases` twice, in the order of their names. It is not scanned. */
public class Driver {
    public static void main(String[] args) throws Exception {
        Class<?> all = Class.forName("Aliases");
        all.getDeclaredMethod("start", String[].class).invoke(null, (Object) args);
        for (Class<?> group : all.getDeclaredClasses()) {
            Method[] methods = group.getDeclaredMethods();
            Arrays.sort(methods, Comparator.comparing(Method::getName));
            for (int round = 0; round < 2; round++) {
                for (Method method : methods) {
                    if (method.getModifiers() == (Modifier.PUBLIC | Modifier.STATIC)) method.invoke(null);
                }
            }
        }
    }
}
