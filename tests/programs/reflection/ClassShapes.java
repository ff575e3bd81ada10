import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** What reflection says of nesting, modifiers, records, sealed types and annotations. */
public class ClassShapes {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag {
        String value() default "none\0é";
        long[] numbers() default {1, Long.MIN_VALUE};
        Class<?> type() default int[].class;
        Thread.State state() default Thread.State.NEW;
        double ratio() default Double.NaN;
    }

    sealed interface Shape permits Square, Circle {}
    record Square(@Tag("side") List<String> names, int side) implements Shape {}
    enum Circle implements Shape { SMALL {}, LARGE }
    private static final class Hidden { static int zebra; long mule; static String ant; volatile transient char bee; }
    static class Agreeing { static int a; int b; }
    protected abstract class Inner { Inner(@Tag int size) {} synchronized void locked(String... all) throws java.io.IOException {} }

    static Class<?> inInitializer;
    static Object anonymous = new Object() {};

    static {
        class Local {}
        inInitializer = Local.class;
    }

    static void describe(Class<?> type) {
        System.out.println(type.getName() + " '" + type.getSimpleName() + "' " + type.getModifiers() + " member " + type.isMemberClass()
                + " local " + type.isLocalClass() + " anonymous " + type.isAnonymousClass() + " in " + type.getEnclosingClass() + " "
                + type.getEnclosingMethod() + " nest " + type.getNestHost().getName() + " " + type.getSuperclass() + " "
                + Arrays.toString(type.getInterfaces()));
    }

    public static void main(String[] args) throws Exception {
        class InMethod {}
        for (Class<?> type : List.of(Hidden.class, Hidden[][].class, Inner.class, inInitializer, anonymous.getClass(), InMethod.class,
                Circle.SMALL.getClass(), Tag.class, int.class, void.class, int[].class, Map.Entry.class)) {
            describe(type);
        }
        System.out.println(Arrays.toString(Hidden.class.getDeclaredFields()) + Arrays.toString(Agreeing.class.getDeclaredFields()));
        System.out.println(Arrays.toString(Inner.class.getDeclaredMethods()));
        System.out.println(Inner.class.getDeclaredConstructors()[0].getParameterAnnotations()[1].length);
        System.out.println(Arrays.toString(Shape.class.getPermittedSubclasses()) + " " + Square.class.isSealed());
        System.out.println(ClassShapes.class.getDeclaredClasses().length + " " + Hidden.class.getNestMembers().length);
        for (RecordComponent component : Square.class.getRecordComponents()) {
            System.out.println(component.getGenericType() + " " + component.getAccessor() + " " + component.getAnnotations().length);
        }
        Tag tag = Square.class.getRecordComponents()[0].getAnnotation(Tag.class);
        System.out.println(tag.value() + Arrays.toString(tag.numbers()) + tag.type() + tag.state() + tag.ratio());
        System.out.println(Tag.class.getMethod("value").getDefaultValue().equals("none\0é"));
        for (String name : List.of("int", "[V", "[I", "java/lang/String", "[Ljava.lang.String;", "[Lno.Such;", "", "[", "Ljava.lang.String;")) {
            try {
                System.out.println(Class.forName(name));
            } catch (ClassNotFoundException missing) {
                System.out.println("no class '" + name + "'");
            }
        }
        Runnable lambda = () -> {};
        System.out.println(lambda.getClass().isSynthetic() + " " + lambda.getClass().getNestHost() + " " + String.class.getPackage().getName());
    }
}
