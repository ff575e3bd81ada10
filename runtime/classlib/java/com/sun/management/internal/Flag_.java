package com.sun.management.internal;

import com.sun.management.VMOption;
import dalvik.run.Define;
import java.util.List;

/** Those of HotSpot's options that state a fact of this VM too. Libraries read them to estimate sizes. */
class Flag_ {
    static Flag getFlag(String name) {
        Object value = switch (name) {
            case "UseCompressedOops", "UseCompressedClassPointers", "CompactStrings" -> true;
            case "ObjectAlignmentInBytes" -> 8L;
            case "MaxHeapSize" -> Runtime.getRuntime().maxMemory();
            case "ThreadStackSize" -> stackSize() / 1024;
            default -> null;
        };
        return value == null ? null : new Flag(name, value, false, true, VMOption.Origin.OTHER);
    }

    /** Its one caller wants those that can be changed. */
    static List<Flag> getAllFlags() {
        return List.of();
    }

    private static void initialize() {}

    @Define
    private static native long stackSize();
}
