// Nulls that first come after compilation, where a later check stands in for theirs: each throws what and where it should.
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

public class LateNulls {
    static class Holder {
        Holder next;
        int[] numbers = {1, 2, 3};
        Object thing = "thing";
        int index = 1;
    }

    interface Probe {
        int on(Holder holder, Object other);
    }

    static int effects;

    static final Probe[] PROBES = {
        (holder, other) -> holder.next.numbers[2],
        (holder, other) -> holder.numbers[holder.next.index],
        (holder, other) -> ((String) other).length() + ((Holder) holder.next).index,
        (holder, other) -> { String text = (String) other; effects++; return text.charAt(holder.index); },
        (holder, other) -> { int index = holder.next.index; return other instanceof CharSequence ? index : -1; },
        (holder, other) -> 60 / holder.next.index + holder.next.thing.hashCode(),
        (holder, other) -> { Comparable<?> kept = (Comparable<?>) other; return kept == null ? 7 : holder.index; },
        (holder, other) -> Objects.hash(holder.index, other, holder.next.thing),
    };

    static Holder whole() {
        Holder holder = new Holder();
        holder.next = new Holder();
        return holder;
    }

    static String outcome(Probe probe, Holder holder, Object other) {
        try {
            return "" + probe.on(holder, other);
        } catch (RuntimeException thrown) {
            return thrown.getClass().getSimpleName();
        }
    }

    public static void main(String[] args) {
        Holder whole = whole();
        for (Probe probe : PROBES) {
            Holder last = new Holder(), bare = whole(), beyond = whole();
            bare.next.numbers = bare.numbers = null;
            bare.next.thing = null;
            beyond.next.index = beyond.index = 9;
            Object[][] cases = {{null, "text"}, {last, "text"}, {whole, null}, {bare, "text"}, {beyond, "text"}, {whole, 5}};
            List<String> outcomes = new ArrayList<>();
            for (Object[] each : cases) {
                for (int turn = 0; turn < 6000; turn++) probe.on(whole, "text");
                outcomes.add(outcome(probe, (Holder) each[0], each[1]));
            }
            System.out.println(outcomes + " " + effects);
        }
    }
}
