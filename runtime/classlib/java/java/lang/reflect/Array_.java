package java.lang.reflect;

import jdk.internal.vm.annotation.ForceInline;

final class Array_ {
    /** DEX spells {@code new int[a][b]} this way. Inlined, it is the allocations and nothing else. */
    @ForceInline
    public static Object newInstance(Class<?> element, int... lengths) {
        if (lengths.length != 2 || (lengths[0] | lengths[1]) < 0) {
            return multiNewArray(element, lengths);
        }
        int width = lengths[1];
        Object[] rows = (Object[]) newArray(newArray(element, 0).getClass(), lengths[0]);
        for (int i = 0; i < rows.length; i++) {
            rows[i] = newArray(element, width);
        }
        return rows;
    }

    private static native Object newArray(Class<?> component, int length);

    private static native Object multiNewArray(Class<?> element, int[] lengths);
}
