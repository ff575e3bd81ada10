import java.lang.reflect.InvocationTargetException;
import java.util.*;

/** The methods that Java 21 added to List, called by reflection because javac 17 does not know them. */
public class SequencedLists {
    static Object call(Object list, String name, Object... arguments) throws Exception {
        try {
            return (arguments.length == 0 ? List.class.getMethod(name) : List.class.getMethod(name, Object.class)).invoke(list, arguments);
        } catch (InvocationTargetException thrown) {
            return thrown.getCause().getClass().getSimpleName();
        }
    }

    public static void main(String[] args) throws Exception {
        List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
        Object reversed = call(list, "reversed");
        call(reversed, "addFirst", 4);
        call(reversed, "addLast", 0);
        System.out.println(list + " " + reversed + " " + (call(reversed, "reversed") == list));
        System.out.println(call(list, "removeLast") + " " + call(list, "removeFirst") + " " + call(reversed, "getFirst") + " " + call(reversed, "getLast"));
        System.out.println(call(new ArrayList<>(), "getFirst") + " " + call(List.of(1), "removeLast"));
    }
}
