package java.lang.reflect;

import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassVisitor;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.MethodVisitor;
import jdk.internal.org.objectweb.asm.Opcodes;

/** Makes a proxy's class call {@code Proxy.invoke} where it would have called its handler. */
final class ArtProxyCalls extends ClassVisitor {
    private static final String HANDLER = "java/lang/reflect/InvocationHandler";

    private ArtProxyCalls(ClassWriter writer) {
        super(Opcodes.ASM8, writer);
    }

    static byte[] redirect(byte[] classFile) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(classFile).accept(new ArtProxyCalls(writer), 0);
        return writer.toByteArray();
    }

    @Override
    public MethodVisitor visitMethod(int flags, String name, String descriptor, String signature, String[] exceptions) {
        return new MethodVisitor(api, super.visitMethod(flags, name, descriptor, signature, exceptions)) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String callee, String type, boolean isInterface) {
                if (owner.equals(HANDLER)) {
                    String withHandler = "(L" + HANDLER + ";" + type.substring(1);
                    super.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/reflect/Proxy", callee, withHandler, false);
                } else {
                    super.visitMethodInsn(opcode, owner, callee, type, isInterface);
                }
            }
        };
    }
}
