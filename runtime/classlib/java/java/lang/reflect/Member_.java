package java.lang.reflect;

import java.util.Set;

interface Member_ {
    default Set<AccessFlag> accessFlags() {
        throw new UnsupportedOperationException();
    }
}
