package java.lang.reflect;

import java.util.Set;

abstract class Parameter_ {
    public Set<AccessFlag> accessFlags() {
        return AccessFlag.maskToAccessFlags(getModifiers(), AccessFlag.Location.METHOD_PARAMETER);
    }

    public abstract int getModifiers();
}
