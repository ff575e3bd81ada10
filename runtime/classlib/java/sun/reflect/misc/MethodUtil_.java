package sun.reflect.misc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.AccessController;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

/**
 * {@code java.beans} calls a program's choice of method from a class that has none of the library's rights. The JDK
 * loads one of its own class files again for that. They are not here, so the class is generated.
 */
class MethodUtil_ {
    @SuppressWarnings("removal")
    public static Object invoke(Method method, Object receiver, Object[] arguments)
            throws InvocationTargetException, IllegalAccessException {
        Class<?> holder = method.getDeclaringClass();
        if (holder == AccessController.class || holder == Method.class || holder.getName().startsWith("java.lang.invoke.")) {
            throw new InvocationTargetException(new UnsupportedOperationException("invocation not supported"));
        }
        return original$invoke(method, receiver, arguments);
    }

    private static Class<?> getTrampolineClass() {
        String name = "dalvik/beans/Trampoline", parameters = "Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;";
        ClassWriter file = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        file.visit(Opcodes.V1_8, Opcodes.ACC_FINAL, name, null, "java/lang/Object", null);
        MethodVisitor code = file.visitMethod(Opcodes.ACC_STATIC, "invoke", "(Ljava/lang/reflect/Method;" + parameters, null, null);
        for (int argument = 0; argument < 3; argument++) {
            code.visitVarInsn(Opcodes.ALOAD, argument);
        }
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/reflect/Method", "invoke", "(" + parameters, false);
        code.visitInsn(Opcodes.ARETURN);
        code.visitMaxs(0, 0);
        return new TrampolineLoader().define(file.toByteArray());
    }

    private static native Object original$invoke(Method method, Object receiver, Object[] arguments)
            throws InvocationTargetException, IllegalAccessException;
}
