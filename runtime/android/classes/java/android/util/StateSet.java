package android.util;

import java.util.Arrays;

/** A specification lists the states that must be on, and negated, those that must be off. A zero ends either list. */
public class StateSet {
    public static final int[] WILD_CARD = {};
    public static final int[] NOTHING = {0};

    private StateSet() {}

    public static boolean isWildCard(int[] states) {
        return states.length == 0 || states[0] == 0;
    }

    public static boolean stateSetMatches(int[] specification, int[] states) {
        if (states == null) {
            return specification == null || isWildCard(specification);
        }
        return Arrays.stream(specification).takeWhile(wanted -> wanted != 0).allMatch(wanted ->
                wanted > 0 == Arrays.stream(states).takeWhile(on -> on != 0).anyMatch(on -> on == Math.abs(wanted)));
    }

    public static boolean stateSetMatches(int[] specification, int state) {
        return stateSetMatches(specification, new int[] {state});
    }

    public static int[] trimStateSet(int[] states, int size) {
        return states.length == size ? states : Arrays.copyOf(states, size);
    }
}
