package java.lang.reflect;

import java.util.Set;

abstract class Executable_ {
    public Set<AccessFlag> accessFlags() {
        return AccessFlag.maskToAccessFlags(getModifiers(), AccessFlag.Location.METHOD);
    }

    public abstract int getModifiers();
}
