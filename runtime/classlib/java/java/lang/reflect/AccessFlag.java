package java.lang.reflect;

import static java.lang.reflect.AccessFlag.Location.*;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** The flags of the class-file format, each with its bit and the places where the bit has that meaning. */
public enum AccessFlag {
    PUBLIC(0x1, true, 0, CLASS, FIELD, METHOD, INNER_CLASS),
    PRIVATE(0x2, true, 0, FIELD, METHOD, INNER_CLASS),
    PROTECTED(0x4, true, 0, FIELD, METHOD, INNER_CLASS),
    STATIC(0x8, true, 0, FIELD, METHOD, INNER_CLASS),
    FINAL(0x10, true, 0, CLASS, FIELD, METHOD, INNER_CLASS, METHOD_PARAMETER),
    SUPER(0x20, false, 0, CLASS),
    OPEN(0x20, false, 9, Location.MODULE),
    TRANSITIVE(0x20, false, 9, MODULE_REQUIRES),
    SYNCHRONIZED(0x20, true, 0, METHOD),
    STATIC_PHASE(0x40, false, 9, MODULE_REQUIRES),
    VOLATILE(0x40, true, 0, FIELD),
    BRIDGE(0x40, false, 5, METHOD),
    TRANSIENT(0x80, true, 0, FIELD),
    VARARGS(0x80, false, 5, METHOD),
    NATIVE(0x100, true, 0, METHOD),
    INTERFACE(0x200, false, 0, CLASS, INNER_CLASS),
    ABSTRACT(0x400, true, 0, CLASS, METHOD, INNER_CLASS),
    STRICT(0x800, true, 2, METHOD),
    SYNTHETIC(0x1000, false, 5, Location.values()),
    ANNOTATION(0x2000, false, 5, CLASS, INNER_CLASS),
    ENUM(0x4000, false, 5, CLASS, FIELD, INNER_CLASS),
    MANDATED(0x8000, false, 8, METHOD_PARAMETER, Location.MODULE, MODULE_REQUIRES, MODULE_EXPORTS, MODULE_OPENS),
    MODULE(0x8000, false, 9, CLASS);

    public enum Location {
        CLASS(0),
        FIELD(0),
        METHOD(0),
        INNER_CLASS(1),
        METHOD_PARAMETER(8),
        MODULE(9),
        MODULE_REQUIRES(9),
        MODULE_EXPORTS(9),
        MODULE_OPENS(9);

        private final int firstRelease;

        Location(int firstRelease) {
            this.firstRelease = firstRelease;
        }
    }

    private final int mask;
    private final boolean sourceModifier;
    private final int firstRelease;
    private final Set<Location> locations;

    AccessFlag(int mask, boolean sourceModifier, int firstRelease, Location... locations) {
        this.mask = mask;
        this.sourceModifier = sourceModifier;
        this.firstRelease = firstRelease;
        this.locations = Set.of(locations);
    }

    public int mask() {
        return mask;
    }

    public boolean sourceModifier() {
        return sourceModifier;
    }

    public Set<Location> locations() {
        return locations;
    }

    public Set<Location> locations(ClassFileFormatVersion version) {
        int release = version.ordinal();
        Set<Location> found = EnumSet.copyOf(locations);
        // Since Java 17 all arithmetic is strict.
        found.removeIf(location -> release < Math.max(firstRelease, location.firstRelease) || this == STRICT && release >= 17);
        return Collections.unmodifiableSet(found);
    }

    public static Set<AccessFlag> maskToAccessFlags(int mask, Location location) {
        Set<AccessFlag> found = EnumSet.noneOf(AccessFlag.class);
        for (AccessFlag flag : values()) {
            if (flag.locations.contains(location) && (mask & flag.mask) != 0) {
                found.add(flag);
                mask &= ~flag.mask;
            }
        }
        if (mask != 0) {
            throw new IllegalArgumentException("Unmatched bit position 0x" + Integer.toHexString(mask) + " for location " + location);
        }
        return Collections.unmodifiableSet(found);
    }
}
