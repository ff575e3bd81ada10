// Subtype tests, cold and hot, for classes past the display, interfaces, and arrays of each.
// also: d8 r8
import java.io.Serializable;

public class Subtypes {
    interface Top {}
    interface Left extends Top {}
    interface Right extends Top {}
    static class C1 {}
    static class C2 extends C1 {}
    static class C3 extends C2 implements Left {}
    static class C4 extends C3 {}
    static class C5 extends C4 {}
    static class C6 extends C5 {}
    static class C7 extends C6 {}
    static class C8 extends C7 implements Right {}
    static class C9 extends C8 {}
    static class C10 extends C9 {}

    static String tests(Object x) {
        boolean[] answers = {
            x instanceof C2, x instanceof C7, x instanceof C8, x instanceof C9, x instanceof Top, x instanceof Right,
            x instanceof Object[], x instanceof C6[], x instanceof C7[], x instanceof C9[], x instanceof Top[],
            x instanceof Right[][], x instanceof Object[][], x instanceof Cloneable, x instanceof Serializable[],
            x instanceof int[], x instanceof int[][],
        };
        StringBuilder text = new StringBuilder();
        for (boolean answer : answers) {
            text.append(answer ? '1' : '.');
        }
        return text.toString();
    }

    static boolean canStore(Object[] array, Object value) {
        try {
            array[0] = value;
            return true;
        } catch (ArrayStoreException e) {
            return false;
        }
    }

    public static void main(String[] args) {
        Object[] values = {
            null, new C1(), new C7(), new C8(), new C10(), new C7[1], new C10[1], new Left[1], new C8[1][1],
            new Right[1][1], new int[1], new int[1][1], new Object[1], new String[1], new Cloneable[1],
        };
        for (int round = 0; round < 300; round++) {
            for (Object value : values) {
                StringBuilder line = new StringBuilder(tests(value)).append(' ');
                for (Object array : values) {
                    if (array instanceof Object[] elements) {
                        line.append(canStore(elements, value) ? 's' : '.');
                    }
                }
                if (round % 299 == 0) {
                    System.out.println(line);
                }
            }
        }
    }
}
