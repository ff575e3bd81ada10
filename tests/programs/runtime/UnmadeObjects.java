// Objects that only the VM should make, when a serializer or a cloner makes them, fail their calls and no more.
import java.lang.reflect.*;

public class UnmadeObjects {
    interface Use {
        Object of(Object blank) throws Exception;
    }

    public static void main(String[] args) throws Exception {
        Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) field.get(null);
        Class<?>[] classes = {Method.class, Constructor.class, Class.forName("java.lang.StackFrameInfo")};
        Use[] uses = {
            blank -> ((Method) blank).getParameters(),
            blank -> java.lang.invoke.MethodHandles.lookup().unreflectConstructor((Constructor<?>) blank),
            blank -> ((StackWalker.StackFrame) blank).getMethodName(),
        };
        for (int index = 0; index < uses.length; index++) {
            try {
                System.out.println(uses[index].of(unsafe.allocateInstance(classes[index])));
            } catch (InternalError refused) {
                System.out.println(refused.getMessage());
            }
        }

        Throwable copied = new Throwable();
        Field backtrace = Throwable.class.getDeclaredField("backtrace");
        backtrace.setAccessible(true);
        backtrace.set(copied, new int[] {0, 0, 12345, 1, -8, 2, 4096, 3});
        System.out.println(copied.getStackTrace()[0].getMethodName());
    }
}
