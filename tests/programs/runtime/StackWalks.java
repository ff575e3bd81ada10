// A walk takes its frames as it wants them, and finds its place again though other walks have begun since.
import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.List;

public class StackWalks {
    static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    static int count(Iterator<StackFrame> frames) {
        int count = 0;
        for (; frames.hasNext(); count++) {
            frames.next();
        }
        return count;
    }

    static String walks() {
        List<String> first = WALKER.walk(frames -> frames.limit(3).map(StackFrame::getMethodName).toList());
        String last = WALKER.walk(frames -> frames.reduce((earlier, later) -> later)).get().getMethodName();
        // The outer walk goes on from inside the inner one.
        String both = WALKER.walk(outer -> WALKER.walk(inner -> count(outer.iterator()) + " " + inner.count()));
        try {
            WALKER.walk(frames -> frames.skip(1000).findFirst().orElseThrow());
        } catch (RuntimeException e) {
            both += " " + WALKER.walk(frames -> frames.count());
        }
        return first + " " + last + " " + both + " " + WALKER.getCallerClass().getName();
    }

    static String descend(int depth) {
        return depth == 0 ? walks() : descend(depth - 1);
    }

    public static void main(String[] args) {
        for (int depth : new int[] {0, 3, 4, 5, 6, 30, 31, 500}) {
            String found = descend(depth);
            for (int i = 0; i < 20; i++) {
                found = found.equals(descend(depth)) ? found : "changed";
            }
            System.out.println(found);
        }
    }
}
