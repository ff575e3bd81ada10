package java.lang.runtime;

import java.lang.Enum.EnumDesc;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Adds what Java 21's pattern switches need: enum constants as labels, and a selector of any type. */
class SwitchBootstraps_ {
    private static MethodHandle DO_TYPE_SWITCH;

    public static CallSite typeSwitch(MethodHandles.Lookup lookup, String name, MethodType type, Object... labels) {
        Object[] resolved = labels.clone();
        for (int i = 0; i < resolved.length; i++) {
            if (resolved[i] instanceof EnumDesc<?> constant) {
                try {
                    resolved[i] = constant.resolveConstantDesc(lookup);
                } catch (ReflectiveOperationException | IllegalArgumentException removedSinceCompilation) {
                    resolved[i] = new Object();
                }
            } else {
                verifyLabel(resolved[i]);
            }
        }
        return new ConstantCallSite(MethodHandles.insertArguments(DO_TYPE_SWITCH, 2, (Object) resolved).asType(type));
    }

    private static native void verifyLabel(Object label);
}
