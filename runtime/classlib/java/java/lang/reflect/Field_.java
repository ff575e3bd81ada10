package java.lang.reflect;

import java.util.Set;

abstract class Field_ {
    public Set<AccessFlag> accessFlags() {
        return AccessFlag.maskToAccessFlags(getModifiers(), AccessFlag.Location.FIELD);
    }

    public abstract int getModifiers();
}
