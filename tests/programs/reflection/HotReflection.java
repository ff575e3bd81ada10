import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.function.IntSupplier;

/** A member that is called often gets a generated accessor, which must behave as the first calls did. */
public class HotReflection {
    interface Action {
        Object run() throws Exception;
    }

    static String outcome(Action action) {
        try {
            return String.valueOf(action.run());
        } catch (InvocationTargetException e) {
            return "target threw " + e.getCause();
        } catch (Exception e) {
            return e.getClass().getName();
        }
    }

    static void coldAndHot(Action... actions) {
        String[] cold = new String[actions.length];
        java.util.Arrays.setAll(cold, i -> outcome(actions[i]));
        for (int i = 0; i < 2500; i++) {
            outcome(actions[0]);
        }
        for (int i = 0; i < actions.length; i++) {
            System.out.println(cold[i] + (cold[i].equals(outcome(actions[i])) ? "" : ", but then " + outcome(actions[i])));
        }
    }

    static Method open(Class<?> owner, String name, Class<?>... parameters) throws Exception {
        Method method = owner.getDeclaredMethod(name, parameters);
        method.setAccessible(true);
        return method;
    }

    public static void main(String[] args) throws Exception {
        Class<?> secret = Class.forName("Vault$Secret");
        var constructor = secret.getDeclaredConstructor(long.class);
        constructor.setAccessible(true);
        coldAndHot(() -> constructor.newInstance(5), () -> constructor.newInstance("5"), constructor::newInstance);

        Object instance = constructor.newInstance(84);
        Method divide = open(secret, "divide", int.class, String.class);
        coldAndHot(
                () -> divide.invoke(instance, 2, "x"),
                () -> divide.invoke(instance, 'a', null),
                () -> divide.invoke(instance, 0, "x"),
                () -> divide.invoke(instance, 2L, "x"),
                () -> divide.invoke(instance, null, "x"),
                () -> divide.invoke(instance, 2, 3),
                () -> divide.invoke("stranger", 2, "x"),
                () -> divide.invoke(null, 2, "x"));

        for (String name : new String[] {"inherited", "hidden", "shared"}) {
            Method method = open(Class.forName("Vault$Shape"), name);
            coldAndHot(() -> method.invoke(instance));
        }
        IntSupplier lambda = () -> 7;
        Method ofHiddenClass = open(lambda.getClass(), "getAsInt");
        coldAndHot(() -> ofHiddenClass.invoke(lambda));
        Method callerSensitive = MethodHandles.class.getMethod("lookup");
        coldAndHot(() -> callerSensitive.invoke(null));
    }
}

class Vault {
    private interface Shape {
        default String inherited() {
            return "default";
        }

        private char hidden() {
            return 'p';
        }

        static void shared() {}
    }

    private static class Secret implements Shape {
        private final long value;

        private Secret(long value) {
            this.value = value;
        }

        private double divide(int by, String unused) {
            return value / by;
        }

        public String toString() {
            return "secret " + value;
        }
    }
}
