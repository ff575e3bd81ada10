import java.io.Serializable;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** What a class file keeps and DEX has no form for: the order of annotations and their elements, and those on types. */
public class AnnotationsAsWritten {
    @Retention(RetentionPolicy.RUNTIME) @interface Zeta { int z(); String a(); }
    @Retention(RetentionPolicy.RUNTIME) @interface Alpha { Zeta[] value() default {}; }
    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE) @interface On { int value(); }

    @Zeta(z = 1, a = "class") @Alpha
    static class Subject<@On(1) T extends @On(2) Object & @On(3) Serializable> extends @On(4) Object implements @On(5) Cloneable {
        @Alpha(@Zeta(z = 2, a = "nested")) Map<@On(6) String, ? extends @On(7) List<T>> @On(8) [] field;

        Subject(@On(9) int number) {}

        @Zeta(a = "method", z = 3) @Alpha
        <@On(10) U> @On(11) long method(@On(12) Subject<T> this, int plain, @Zeta(z = 4, a = "parameter") @Alpha @On(13) U last) throws @On(14) Error {
            return (@On(15) long) plain;
        }
    }

    record Pair(@Zeta(z = 5, a = "component") @Alpha List<@On(16) String> items) {}

    static void show(Object... parts) {
        System.out.println(Arrays.deepToString(parts).replace("AnnotationsAsWritten", ""));
    }

    public static void main(String[] args) throws Exception {
        Class<?> type = Subject.class;
        TypeVariable<?> variable = type.getTypeParameters()[0];
        show(type.getAnnotations(), variable.getAnnotations(), variable.getAnnotatedBounds(), type.getAnnotatedSuperclass(), type.getAnnotatedInterfaces());
        Field field = type.getDeclaredField("field");
        show(field.getAnnotations(), field.getAnnotatedType());
        show((Object) type.getDeclaredConstructor(int.class).getAnnotatedParameterTypes());
        Method method = type.getDeclaredMethod("method", int.class, Object.class);
        show(method.getAnnotations(), method.getParameterAnnotations(), method.getTypeParameters()[0].getAnnotations());
        show(method.getAnnotatedReturnType(), method.getAnnotatedReceiverType().getAnnotations(), method.getAnnotatedParameterTypes(), method.getAnnotatedExceptionTypes());
        RecordComponent component = Pair.class.getRecordComponents()[0];
        show(component.getAnnotations(), component.getAnnotatedType());
    }
}
