package dalvik.run.libcore;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.StringJoiner;

/** How ART's reflection spells a member in a message. */
public final class ArtWording {
    private ArtWording() {}

    public static String refusal(Class<?> caller, Member member) {
        return "Class " + mirror(caller) + " cannot access " + describe(member);
    }

    /** Such as {@code private  field int a.B.count of class java.lang.Class<a.B>}: each modifier ends in a space. */
    public static String describe(Member member) {
        String modifiers = Modifier.toString(member.getModifiers());
        return (modifiers.isEmpty() ? " " : modifiers + "  ") + declaration(member) + " of class " + mirror(member.getDeclaringClass());
    }

    private static String declaration(Member member) {
        String holder = member.getDeclaringClass().getTypeName();
        if (member instanceof Field field) {
            return "field " + field.getType().getTypeName() + " " + holder + "." + field.getName();
        }
        StringJoiner parameters = new StringJoiner(", ", "(", ")");
        for (Class<?> type : ((Executable) member).getParameterTypes()) {
            parameters.add(type.getTypeName());
        }
        return member instanceof Method method
                ? "method " + method.getReturnType().getTypeName() + " " + holder + "." + method.getName() + parameters
                : "method void " + holder + ".<init>" + parameters;
    }

    private static String mirror(Class<?> type) {
        return "java.lang.Class<" + type.getTypeName() + ">";
    }
}
