package app;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** What is scanned for. The arguments at each site in Constant can be worked out, and at none in Varying. */
class Sites {
    static final String TEXT = "computed".toUpperCase();
    static final byte[] BYTES = "shared".getBytes();
    static final String[] TABLE = {"x", "table"};
    static final boolean FLAG = TEXT.isEmpty();
    static int changing = 1;

    /** Says who has called it, and with what. */
    static String show(Object value) {
        String caller = new Throwable().getStackTrace()[1].getMethodName();
        String text = Arrays.deepToString(new Object[] {value});
        return caller + text;
    }

    static String spoil(byte[] bytes) {
        bytes[0]++;
        return new String(bytes);
    }

    static String narrow(boolean z, byte b, char c, short s, long j, float f, double d) {
        return "" + z + b + (int) c + s + j + f + d;
    }

    static int forever(int step) {
        while (step > 0) changing++;
        return step;
    }
}

class Constant extends android.app.Activity {
    static final int[] EARLY = {1, 2};
    static final String FROM_INITIALIZER = Sites.show(EARLY);

    void folded() { int x = 6; x *= 7; setTitle(Sites.show(x ^ 1)); }
    void filled() { Sites.show(new short[] {-1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34}); }
    void stored() { char[] a = new char[2]; a[0] = 'a'; a[1] = (char) (a[0] + 1); Sites.show(a); a[0] = 'z'; Sites.show(a); }
    void nested() { Sites.show(new int[][] {{1}, {2, 3}}); }
    void statics() { Sites.show(Sites.TEXT + Sites.TABLE[1] + Sites.BYTES.length); }
    void chosen() { Sites.show(Sites.FLAG ? "yes" : "no"); }
    void library() { Sites.show(new String("aGk=".getBytes(StandardCharsets.UTF_8)).substring(1)); }
    void built() { StringBuilder text = new StringBuilder("a"); text.append(1); Sites.show(text.reverse().toString()); }
    void guarded() { Sites.show((android.view.ViewConfiguration.getTapTimeout() >> 16) + (android.os.SystemClock.uptimeMillis() > 0 ? 5 : 0)); }
    void helped() { Sites.show(twice("ab")); }
    void valued() { Sites.show(String.format("%s%d", Thread.State.NEW, 1)); }
    void twice() { Sites.show(Sites.show("in")); }
    void looped(int count) { for (int i = 0; i < count; i++) Sites.show(new int[] {7}); }
    void caught() { String text = "handler"; try { setTitle(null); } catch (RuntimeException e) { Sites.show(text); } }
    void linked() { try { Object probe = Runnable.class; } catch (LinkageError e) { Sites.show("probe"); } }
    void dead() { int zero = 0; if (zero != 0) Sites.show("dead"); }
    void checked(boolean b) { byte[] a = {1}; if (b) peek(a); Sites.show(a); }

    void spoilt() { byte[] a = {97}; Sites.spoil(a); Sites.spoil(a); Sites.spoil(Sites.BYTES.clone()); Sites.spoil(Sites.BYTES.clone()); }
    void narrow() { Sites.narrow(true, (byte) -1, '\ud800', (short) -2, 1L << 40, 0.5f, Double.NaN); }
    void stuck() { Sites.forever(1); Sites.forever(0); }

    static String twice(String text) { String all = ""; for (int i = 0; i < 2; i++) all = all.concat(text); return all; }
    static void peek(byte[] a) { Sites.changing = a[0]; }
}

class Varying {
    static int[] kept;

    void parameter(String text) { Sites.show(text); }
    void field() { Sites.show(Sites.changing); }
    void clock() { Sites.show(System.nanoTime()); }
    void helper() { Sites.show(next()); }
    void loop(int count) { int[] a = {1}; for (int i = 0; i < count; i++) { Sites.show(a); a[0]++; } }
    void escaped() { int[] a = {1}; kept = a; poke(); Sites.show(a); }
    void written() { int[] a = {1}; scribble(a); Sites.show(a); }
    void read() throws Exception { byte[] a = {1}; System.in.read(a); Sites.show(a); }
    void inner() { int[][] a = {{1}}; a[0][0] = Sites.changing; Sites.show(a); }
    void row(int x) { int[][] a = {{1}}; Arrays.fill(a[0], x); Sites.show(a); }
    void rowElsewhere() { int[][] a = {{1}}; scribbleRow(a); Sites.show(a); }
    void element(int x) { StringBuilder[] a = {new StringBuilder()}; a[0].append(x); Sites.show(a); }
    void returned(int x) { int[] a = {1}; same(a)[0] = x; Sites.show(a); }
    void made(int x) { Cell cell = Cell.make(); cell.value = x; Sites.show(cell); }
    void set(int x) { Cell cell = Cell.make(); cell.set(x); Sites.show(cell); }
    void shared(int x) { Cell.SHARED.value = x; Sites.show(Cell.SHARED); }
    void listed(String text) { java.util.List<String> list = Arrays.asList("a"); list.set(0, text); Sites.show(list); }
    void formatted(int x) { StringBuilder text = new StringBuilder(); new java.util.Formatter(text).format("%d", x); Sites.show(text.toString()); }
    void identity() { Sites.show(String.valueOf(new Object())); }
    void described() { Sites.show(String.format("%s", new Cell())); }

    static int next() { return Sites.changing++; }
    static void poke() { kept[0]++; }
    static void scribble(int[] a) { a[0] = Sites.changing; }
    static void scribbleRow(int[][] a) { scribble(a[0]); }
    static int[] same(int[] a) { return a; }
}

/** Each site here has a few values. */
class Several {
    void merged(boolean b) { Sites.show(b ? "x" : "y"); }
    void sometimes(boolean b) { int[] a = {1}; if (b) a[0] = 2; Sites.show(a); }
    void handler(int[] a) { int key = 1; try { a[0] = 0; key = 2; Varying.poke(); } catch (RuntimeException e) { Sites.show(key); } }
    void either(boolean b, String text) { Sites.show(b ? "x" : text); }
    void counted() { for (int i = 0; i < 3; i++) Sites.show(i); }
    void table(int count) { for (int i = 0; i < count; i++) Sites.show(Sites.TABLE[i]); }
    void paired(boolean b) { Sites.show((b ? "x" : "y") + (b ? 1 : 2)); }
    void crossed(boolean b, boolean c) { Sites.show((b ? "x" : "y") + (c ? 1 : 2)); }
}

class Partial {
    static String join(String text, int number) { return text + number + new Throwable().getStackTrace()[2].getMethodName(); }
    static String wrap(int number) { return join("w", number + 1); }
    static String outer() { return wrap(7) + join("k", Sites.changing); }
}

class Cell {
    static final Cell SHARED = new Cell();
    int value;

    static Cell make() { return new Cell(); }
    void set(int value) { this.value = value; }
    @Override public String toString() { return "cell " + (value + Sites.changing); }
}

class Keyed {
    static final Keyed SHARED = new Keyed(2);
    private final int key;

    Keyed(int key) { this.key = key; }

    int open(int value) { return value * key; }

    static int sites(Keyed other) { return SHARED.open(5) + new Keyed(3).open(5) + other.open(5); }
}

class Calls {
    static int count;
    String note = "new";

    static String echo(String text) { System.out.println("noise"); return text; }
    static String echo(int number) { return "int"; }
    String note() { return note; }
    static byte[] bytes(char[] letters) { return new String(letters).getBytes(); }
    static int input() throws Exception { return System.in.read(); }
    static void quit() { System.exit(3); }
    static String stack() { return Arrays.toString(Arrays.stream(Thread.currentThread().getStackTrace()).map(e -> e.getMethodName()).toArray()); }
    static String walked() { return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass().getName(); }
    static String titled() { new Constant().setTitle("x"); return "titled"; }
    static boolean debugged() { return android.gone.Debug.isDebuggerConnected(); }
    static String passed() { return name(new Constant()) + kind(new Fancy()) + (kind(new Plain())); }
    static String name(android.content.Context context) { return context.getPackageName(); }
    static String kind(android.view.View view) { return view instanceof Plain ? " plain" : " other"; }
    static String[] assets(android.content.Context context, String folder) throws Exception { return context.getAssets().list(folder); }
}

class Plain extends android.view.View {}

class Fancy extends android.widget.Button {}
