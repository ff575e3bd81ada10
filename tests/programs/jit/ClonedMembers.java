// The library clones the members behind its handles. A compiled clone keeps the word that the VM hides in one.
// options: --jit-only=java.lang.invoke.MemberName.*
// compiles: java.lang.invoke.MemberName
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

public class ClonedMembers {
    public static void main(String[] args) throws Throwable {
        long sum = 0;
        for (int i = 0; i < 100; i++) {
            sum += (int) MethodHandles.lookup().unreflect(String.class.getMethod("length")).invoke("x" + i);
            MethodType type = MethodType.methodType(void.class, int.class);
            sum += ((StringBuilder) MethodHandles.lookup().findConstructor(StringBuilder.class, type).invoke(i)).capacity();
        }
        System.out.println(sum);
    }
}
