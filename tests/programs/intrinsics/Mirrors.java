import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Callable;

/** What compiled code works out about classes: their kinds, their arrays, and which one is calling. */
public class Mirrors {
    static final Class<?>[] CLASSES = {
        Object.class, String.class, Runnable.class, Deprecated.class, int.class, void.class, int[].class,
        Runnable[].class, Thread.State.class, null
    };

    /** Prints each outcome that it has, in any tier. */
    static void outcomes(Callable<Object> action) {
        Set<String> seen = new LinkedHashSet<>();
        for (int i = 0; i < 30; i++) {
            try {
                seen.add(Arrays.deepToString(new Object[] {action.call()}));
            } catch (Exception e) {
                seen.add(e.getClass().getName());
            }
        }
        System.out.println(seen);
    }

    static Object grid(int height, int width) {
        long[][] rows = new long[height][width];
        for (int i = 0; i < height && width > 0; i++) {
            rows[i][0] += i + 1;
        }
        return rows;
    }

    public static void main(String[] args) throws Exception {
        for (Class<?> type : CLASSES) {
            outcomes(() -> type.isInterface() + " " + type.getSuperclass());
            outcomes(() -> Array.newInstance(type, 2).getClass());
            outcomes(() -> Array.newInstance(type, -1));
            outcomes(() -> Array.newInstance(type, 2, 1));
            outcomes(() -> Array.newInstance(type, 0, 1).getClass());
        }
        for (int[] size : new int[][] {{3, 2}, {0, 2}, {2, 0}, {0, -1}, {-1, 2}}) {
            outcomes(() -> grid(size[0], size[1]));
        }
        outcomes(() -> new String[2][1][2]);

        Field secret = Owner.class.getDeclaredField("secret");
        outcomes(() -> Owner.read(secret));
        outcomes(() -> secret.get(null));
        var get = Field.class.getMethod("get", Object.class);
        outcomes(() -> Owner.readThrough(get, secret));
        outcomes(() -> get.invoke(secret, (Object) null));
    }
}

class Owner {
    private static int secret = 42;

    static Object read(Field field) throws Exception {
        return field.get(null);
    }

    static Object readThrough(java.lang.reflect.Method get, Field field) throws Exception {
        return get.invoke(field, (Object) null);
    }
}
