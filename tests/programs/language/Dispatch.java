// Virtual, interface, default, private and super calls, and the layout of fields of every size.
// also: d8 r8
import java.util.List;

public class Dispatch {
    interface Named { default String name() { return "named:" + secret(); } private int secret() { return 5; } }
    interface Titled extends Named { default String name() { return "titled>" + Named.super.name(); } }
    interface Reabstracted extends Named { String name(); }
    abstract static class Partial implements Named {
        byte small = -1;
        String viaClass() { return name(); }
    }
    static class Plain extends Partial { long wide = 1L << 40; char letter = 'x'; }
    static class Diamond extends Plain implements Titled { boolean flag = true; Object self = this; short half = -2; }
    static class Own extends Diamond implements Reabstracted {
        double real = 0.25;
        public String name() { return "own" + small + wide + letter + flag + (self == this) + half + real; }
    }
    static class Super extends Own { public String name() { return "super>" + super.name(); } }

    public static void main(String[] args) {
        List<Partial> all = List.of(new Plain(), new Diamond(), new Own(), new Super());
        for (int round = 0; round < 2000; round++) {
            for (Partial each : all) {
                String line = each.viaClass() + " " + ((Named) each).name();
                if (round % 1999 == 0) {
                    System.out.println(line);
                }
            }
        }
    }
}
