// What a compiled frame held is garbage once the interpreter that took the frame over has dropped it.
import java.lang.ref.WeakReference;

public class ReleasedAfterDeoptimizing {
    static WeakReference<Object> watched;

    static Object watch(Object object) {
        watched = new WeakReference<>(object);
        return object;
    }

    static boolean isCollected(int[] array) {
        Object object = watch(new int[4]);
        try {
            return array.length < 0;
        } catch (NullPointerException e) {
            System.out.println(((int[]) object).length);
        }
        object = null;
        System.gc();
        return watched.get() == null;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 20_000; i++) {
            isCollected(new int[1]);
        }
        System.out.println(isCollected(null));
    }
}
