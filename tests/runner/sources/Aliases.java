import java.io.*;
import java.nio.*;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.*;
import java.util.function.*;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/**
 * Sites whose arguments, or whose decoders' keys, are changed behind their backs. A line has at most one, and is
 * marked "known" if a scan must decode it. Running this prints what each site really gives.
 */
public class Aliases {
    static int seven = 7;
    static boolean yes = true;

    static void start(String[] args) {
        seven += args.length;
        yes = args.length == 0;
    }

    static String note(String text) {
        String line = new Throwable().getStackTrace()[2].getLineNumber() + " " + text;
        System.out.println(line);
        return line;
    }

    static String show(Object value) { return note(Arrays.deepToString(new Object[] {value})); }

    static String flip(int[] data) { data[0] ^= 1; return note(Arrays.toString(data)); }

    static String both(int[] first, int[] second) { first[0]++; return note("" + second[0]); }

    static class Box {
        final int[] data;
        int[] other;

        Box(int[] data) { this.data = data; }

        int[] data() { return data; }

        void bump() { data[0]++; }
    }

    static class Locals {
        static int[] kept;

        static int[] same(int[] a) { return a; }
        static Object erased(Object a) { return a; }
        static int[][] boxed(int[] a) { return new int[][] {a}; }
        static void put(int[][] holder, int[] a) { holder[0] = a; }
        static int[] first(int[][] holder) { return holder[0]; }
        static int[] pick(int[] a, int[] b, boolean second) { return second ? b : a; }
        static void keep(int[] a) { kept = a; }
        static void poke() { kept[0]++; }
        static int[] deep(int[] a, int n) { return n == 0 ? a : deep(a, n - 1); }
        static void swapped(int[] a, int[] b, int n) { if (n > 0) swapped(b, a, n - 1); else b[0] = seven; }
        static int sum(int[] a, int from) { return from == a.length ? 0 : a[from] + sum(a, from + 1); }

        public static void returned() { int[] a = {1}, b = same(a); a[0] = 2; show(b); } // known
        public static void backwards() { int[] a = {1}; same(a)[0] = 2; show(a); } // known
        public static void cast() { int[] a = {1}; ((int[]) erased(a))[0] = 2; show(a); } // known
        public static void inResult() { int[] a = {1}; int[][] h = boxed(a); a[0] = 2; show(h); } // known
        public static void outOfResult() { int[] a = {1}; boxed(a)[0][0] = 2; show(a); } // known
        public static void putIn() { int[] a = {1}; int[][] h = {null}; put(h, a); a[0] = 2; show(h[0]); } // known
        public static void takenOut() { int[] a = {1}; int[][] h = {a}; first(h)[0] = 2; show(a); } // known
        public static void element() { int[] a = {1}; int[][] h = {a}; int[] b = h[0]; a[0] = 2; show(b); } // known
        public static void replaced() { int[] a = {1}; int[][] h = {a}; int[] b = h[0]; h[0] = new int[] {3}; h[0][0] = 4; show(b); } // known
        public static void twiceHeld() { int[] a = {1}; int[][] h = {a, a}; h[0][0] = 2; show(h[1]); } // known
        public static void field() { int[] a = {1}; Box box = new Box(a); a[0] = 2; show(box.data); } // known
        public static void getter() { int[] a = {1}; new Box(a).data()[0] = 2; show(a); } // known
        public static void method() { int[] a = {1}; new Box(a).bump(); show(a); } // known
        public static void picked() { int[] a = {1}, b = {2}, c = pick(a, b, true); b[0] = 3; show(c); } // known
        public static void copied() { int[] a = {1}, b = a.clone(); a[0] = seven; show(b); } // known
        public static void shallow() { int[][] a = {{1}}, b = a.clone(); a[0][0] = 2; show(b); } // known
        public static void shallowCopy() { int[][] a = {{1}}, b = Arrays.copyOf(a, 1); b[0][0] = 2; show(a); } // known
        public static void arraycopy() { int[][] a = {{1}}, b = {null}; System.arraycopy(a, 0, b, 0, 1); a[0][0] = 2; show(b); } // known
        public static void filled() { int[] a = {1}; int[][] h = new int[2][]; Arrays.fill(h, a); a[0] = 2; show(h); } // known
        public static void listed() { String[] a = {"a"}; List<String> list = Arrays.asList(a); a[0] = "b"; show(list); } // known
        public static void checked() { int[] a = {1}; Objects.requireNonNull(a)[0] = 2; show(a); } // known
        public static void orElse() { int[] a = {1}; Objects.requireNonNullElse(null, a)[0] = 2; show(a); }
        public static void chained() { StringBuilder a = new StringBuilder(), b = a.append(1); a.append(2); show(b.toString()); } // known
        public static void onlyWrapped() { byte[] a = {1}; ByteBuffer.wrap(a); show(a); } // known
        public static void later() { int[] a = {1}; show(a); keep(a); poke(); } // known
        public static void summed() { int[] a = {1, 2}; seven += 0 * sum(a, 0); show(a); } // known
        public static void oneArray() { int[] a = {1}; both(a, a); } // known
        public static void twoNames() { int[] a = {1}; both(a, same(a)); } // known
        public static void inPlace() {
            int[] a = {2};
            flip(a); // known
            flip(a); // known
        }
        public static void inPlaceAgain() { int[] a = {2}; for (int i = 0; i < seven; i++) flip(a); }
        public static void fresh() { for (int i = 0; i < seven; i++) flip(new int[] {2}); } // known

        public static void unknownValue() { int[] a = {1}, b = same(a); a[0] = seven; show(b); }
        public static void sometimes() { int[] a = {1}, b = same(a); if (yes) a[0] = 2; show(b); }
        public static void eitherOne() { int[] a = {1}, b = {2}; pick(a, b, yes)[0] = 3; show(b); }
        public static void looped() { int[] a = {1}; for (int i = 0; i < seven; i++) { show(same(a)); a[0]++; } }
        public static void carried() { int[] a = {1}; for (int i = 0; i < seven; i++) { int[][] h = {a}; show(h); h[0][0]++; } }
        public static void setField() { int[] a = {1}; Box box = new Box(null); box.other = a; box.other[0] = 2; show(a); }
        public static void escaped() { int[] a = {1}, b = same(a); keep(a); poke(); show(b); }
        public static void holderEscaped() { int[] a = {1}; keep(first(new int[][] {a})); poke(); show(a); }
        public static void recursed() { int[] a = {1}; deep(a, 3)[0] = seven; show(a); }
        public static void swappedOver() { int[] a = {1}; swapped(a, new int[1], 1); show(a); }
        public static void buffer() { byte[] a = {1}; ByteBuffer.wrap(a).put((byte) 2); show(a); }
        public static void bufferFirst() { byte[] a = {1}; ByteBuffer b = ByteBuffer.wrap(a); a[0] = 2; show(b.array()); }
        public static void bufferView() { byte[] a = new byte[4]; ByteBuffer.wrap(a).asIntBuffer().put(5); show(a); }
        public static void bufferArray() { byte[] a = {1}; ByteBuffer.wrap(a).order(ByteOrder.BIG_ENDIAN).array()[0] = 2; show(a); }
        public static void bufferRead() { byte[] a = {1}; ByteBuffer.wrap(new byte[] {2}).get(a); show(a); }
        public static void chars() { char[] a = {'a'}; CharBuffer.wrap(a).append('b'); show(a); }
        public static void gotChars() { char[] a = {'a'}; "z".getChars(0, 1, a, 0); show(a); } // known
        public static void listSet() { String[] a = {"a"}; Arrays.asList(a).set(0, "b"); show(a); }
        public static void reversed() { String[] a = {"a", "b"}; Collections.reverse(Arrays.asList(a)); show(a); }
        public static void toArray() { String[] a = {"a"}; List.of("b").toArray(a); show(a); }
        public static void inList() { int[] a = {1}; List.of(a).get(0)[0] = 2; show(a); }
        public static void iterated() { int[] a = {1}; for (int[] b : Arrays.asList(new int[][] {a})) b[0] = 2; show(a); }
        public static void optional() { int[] a = {1}; Optional.of(a).ifPresent(b -> b[0] = 2); show(a); }
        public static void captured() { int[] a = {1}; Runnable change = () -> a[0] = seven; change.run(); show(a); }
        public static void threaded() throws Exception { int[] a = {1}; Thread t = new Thread(() -> a[0] = 2); t.start(); t.join(); show(a); }
        public static void reflected() { int[] a = {1}; java.lang.reflect.Array.setInt(a, 0, 2); show(a); }
        public static void random() { byte[] a = {1}; new Random(3).nextBytes(a); show(a); }
        public static void decoded() { byte[] a = {1}; Base64.getDecoder().decode("Ag==".getBytes(), a); show(a); } // known
        public static void thrown() {
            class Carrier extends RuntimeException { int[] load; static void raise(int[] a) { Carrier c = new Carrier(); c.load = a; throw c; } }
            int[] a = {1};
            try { Carrier.raise(a); } catch (Carrier c) { c.load[0] = 2; }
            show(a);
        }
        public static void described() {
            class Sly { final int[] count = {0}; @Override public String toString() { return "" + count[0]++; } }
            Sly sly = new Sly();
            String.valueOf(sly);
            show(sly.count);
        }
    }

    static class Tables {
        static final int[] READ = {1, 2};
        static final int[] COMPUTED = new int[4];
        static final int[] HELPED = new int[2];
        static final int[][] ROWS = {{1}, {2}};
        static final String[] TEXTS = {"a", "b"};
        static final byte[] KEY = "0123456789abcdef".getBytes(StandardCharsets.UTF_8);
        static final byte[] DIGEST = digest(KEY);
        static final int[] SAME = READ;
        static final Wrapper BOX = new Wrapper(new int[] {5});
        static final CharSequence TEXT = "text";
        static final Colour COLOUR = Colour.RED;

        enum Colour { RED }

        record Wrapper(int[] data) {}

        static {
            for (int i = 0; i < COMPUTED.length; i++) COMPUTED[i] = i * i;
            help();
        }

        final int[] own = READ;

        private static void help() { HELPED[1] = 9; }
        static int[] table() { return READ; }
        static byte[] digest(byte[] data) {
            try { return MessageDigest.getInstance("MD5").digest(data); } catch (Exception e) { throw new AssertionError(e); }
        }

        public static void aReaders() throws Exception {
            int sum = new Tables().own[0] + table()[1] + Locals.sum(COMPUTED, 0) + Arrays.hashCode(HELPED) + Arrays.stream(READ).sum();
            for (int[] row : ROWS) sum += row[0];
            for (String text : Arrays.asList(TEXTS)) Thread.currentThread().setName(text);
            READ.clone()[0] = TEXTS.clone().length + ByteBuffer.wrap(KEY).getInt() + new ByteArrayInputStream(KEY).read();
            System.arraycopy(KEY, 0, new byte[2], 0, 2);
            new ByteArrayOutputStream().write(KEY);
            Cipher cipher = Cipher.getInstance("AES");
            cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(KEY, "AES"));
            cipher.doFinal(DIGEST)[0] = (byte) sum;
            Objects.toString(Thread.currentThread(), TEXTS[0]);
            new ProcessBuilder().command().contains(TEXT);
        }

        public static void read() { show(READ); } // known
        public static void computed() { show(COMPUTED); } // known
        public static void helped() { show(HELPED); } // known
        public static void row() { show(ROWS[1]); } // known
        public static void text() { show(TEXTS[1]); } // known
        public static void key() { show(KEY); } // known
        public static void digested() { show(DIGEST); } // known
        public static void same() { show(SAME); } // known
        public static void boxed() { show(BOX.data); } // known
        public static void got() { show(table()); } // known
        public static void held() { show(new int[][] {READ, {3}}); } // known
        public static void sequence() { show(TEXT); } // known
        public static void colour() { show(COLOUR); } // known
        public static void copy() { int[] a = READ.clone(); a[0] = 8; flip(a); } // known
    }

    static class Patched {
        static final int[] DIRECT = {1}, PASSED = {1}, GOT = {1}, ALIASED = {1}, IN_FIELD = {1}, IN_ARRAY = {1}, FOREIGN = {1};
        static final int[] FLIPPED = {2}, CAPTURED = {1}, VIRTUAL = {1}, IN_MAP = {1}, FILLED = {1}, SUPPLIED = {1}, AFTER = {1};
        static final int[] OTHER_NAME = {1}, THIS_NAME = OTHER_NAME, IN_HANDLER = {1}, IN_BOX = {1};
        static final int[][] ROWS = {{1}}, CLONED = {{1}};
        static final byte[] WRAPPED = {1}, READ_INTO = {1}, WRITTEN_OUT = {1};
        static final String[] LISTED = {"a"};
        static final StringBuilder BUILT = new StringBuilder("a");
        static final Box BOX = new Box(new int[] {1}), SHARING = new Box(IN_BOX);
        static final int[] LEAKED, FROM_VARIABLE, LEAKED_BY_LAMBDA = {1};
        static int[] alias, leak, lambdaLeak, variable = {1};
        static final Map<String, int[]> MAP = new HashMap<>();

        static {
            int[] made = {1};
            leak = made;
            LEAKED = made;
            FROM_VARIABLE = variable;
            Optional.of(LEAKED_BY_LAMBDA).ifPresent(a -> lambdaLeak = a);
        }

        interface Visitor { void visit(int[] a); }
        static class Reader implements Visitor { public void visit(int[] a) {} }
        static class Writer extends Reader { public void visit(int[] a) { a[0] = 2; } }
        static class Other { static { FOREIGN[0] = 2; } static void touch() {} }
        static class Spoiler extends OutputStream { public void write(int b) {} public void write(byte[] a) { a[0] = 2; } }
        enum Holder { ONE; final int[] data = {1}; }

        int[] field;

        static void set(int[] a) { a[0] = 2; }
        static int[] got() { return GOT; }

        public static void aPatches() throws Exception {
            DIRECT[0] = 2;
            set(PASSED);
            got()[0] = 2;
            alias = ALIASED;
            Patched holder = new Patched();
            holder.field = IN_FIELD;
            bump(holder, new int[][] {IN_ARRAY});
            Other.touch();
            ((Runnable) () -> CAPTURED[0] = 2).run();
            (yes ? new Writer() : new Reader()).visit(VIRTUAL);
            MAP.put("", IN_MAP);
            Arrays.fill(FILLED, 2);
            ((Supplier<int[]>) () -> SUPPLIED).get()[0] = 2;
            OTHER_NAME[0] = 2;
            try { Integer.parseInt(""); } catch (NumberFormatException e) { IN_HANDLER[0] = 2; }
            for (int[] row : ROWS) row[0] = 2;
            CLONED.clone()[0][0] = 2;
            ByteBuffer.wrap(WRAPPED).put((byte) 2);
            new ByteArrayInputStream(new byte[] {2}).read(READ_INTO);
            ((OutputStream) new Spoiler()).write(WRITTEN_OUT);
            Arrays.asList(LISTED).set(0, "b");
            BUILT.append('b');
            BOX.bump();
            SHARING.bump();
            Holder.valueOf("ONE").data[0] = 2;
        }

        static void bump(Patched holder, int[][] array) {
            alias[0] = holder.field[0] = array[0][0] = leak[0] = variable[0] = lambdaLeak[0] = 2;
            MAP.values().forEach(a -> a[0] = 2);
        }

        public static void direct() { show(DIRECT); }
        public static void element() { show(DIRECT[0]); }
        public static void passed() { show(PASSED); }
        public static void returned() { show(GOT); }
        public static void byGetter() { show(got()); }
        public static void aliased() { show(ALIASED); }
        public static void inField() { show(IN_FIELD); }
        public static void inArray() { show(IN_ARRAY); }
        public static void foreign() { show(FOREIGN); }
        public static void flipped() { flip(FLIPPED); }
        public static void captured() { show(CAPTURED); }
        public static void virtual() { show(VIRTUAL); }
        public static void inMap() { show(IN_MAP); }
        public static void filled() { show(FILLED); }
        public static void supplied() { show(SUPPLIED); }
        public static void after() { show(AFTER); AFTER[0]++; }
        public static void otherName() { show(THIS_NAME); }
        public static void inHandler() { show(IN_HANDLER); }
        public static void row() { show(ROWS); }
        public static void cloned() { show(CLONED[0]); }
        public static void wrapped() { show(WRAPPED); }
        public static void readInto() { show(READ_INTO); }
        public static void writtenOut() { show(WRITTEN_OUT); }
        public static void listed() { show(LISTED[0]); }
        public static void built() { show(BUILT.toString()); }
        public static void box() { show(BOX.data); }
        public static void inBox() { show(IN_BOX); }
        public static void leaked() { show(LEAKED); }
        public static void fromVariable() { show(FROM_VARIABLE); }
        public static void leakedByLambda() { show(LEAKED_BY_LAMBDA); }
        public static void ofEnum() { show(Holder.ONE.data); }
        public static void derived() { show(Derived.TEXT); }
        public static void derivedCopy() { show(Derived.COPY); }
        public static void derivedChoice() { show(Derived.CHOICE); }
        public static void underived() { show(Derived.PLAIN); } // known

        static class Derived {
            static final String PLAIN = "plain".trim(), TEXT = Arrays.toString(DIRECT);
            static final int[] COPY = PASSED.clone();
            static final int CHOICE = GOT[0] == 1 ? 10 : 20;
        }
    }

    static class Reflected {
        static final int[] TABLE = {1};

        public static void aPatch() throws Exception { ((int[]) Reflected.class.getDeclaredField("TABLE").get(null))[0] = 2; }
        public static void site() { show(TABLE); }
    }

    static class Initializing {
        static final int[] STEPS = {1}, HELPED = {1}, EARLY = {1}, DONE = new int[2], BY_GETTER = {1};
        static final int LATE;

        static {
            show(STEPS); // known
            STEPS[0] = 2;
            show(STEPS); // known
            flip(STEPS); // known
            show(HELPED);
            help();
            show(HELPED); // known
            early();
            EARLY[0] = 2;
            for (int i = 0; i < 2; i++) DONE[i] = 5;
            show(DONE); // known
            getter()[0] = 2;
            show(BY_GETTER); // known
            late();
            LATE = "late".length();
        }

        private static void help() { HELPED[0] = 2; }
        private static int[] getter() { return BY_GETTER; }
        static void early() { show(EARLY); }
        static void late() { show(LATE); }

        public static void after() { show(STEPS); } // known
    }

    static class Decoders {
        static final int[] KEY = {1}, PATCHED_KEY = {1}, ROLLING_KEY = {1}, LAZY_KEY = {0}, LAST = {0};
        static final Map<Integer, String> CACHE = new HashMap<>();
        static int given, calls;
        static boolean isReady, isVerbose;

        final int[] ownKey = {1};

        static String keyed(int value) {
            calls++;
            if (isVerbose) Thread.yield();
            return note("" + (value + KEY[0]));
        }
        static String patched(int value) { return note("" + (value + PATCHED_KEY[0])); }
        static String rolling(int value) { return note("" + (value + ROLLING_KEY[0]++)); }
        static String chained(int value) { int last = LAST[0]; LAST[0] = value; return note("" + (value + last)); }
        static String configured(int value) { return note("" + (value + given)); }
        static String cached(int value) {
            String text = CACHE.get(value);
            if (text == null) CACHE.put(value, text = "" + value);
            return note(text);
        }
        static String lazy(int value) { if (!isReady) prepare(); return note("" + (value + LAZY_KEY[0])); }
        static void prepare() { LAZY_KEY[0] += 3; isReady = true; }
        String own(int value) { return note("" + (value + ownKey[0])); }

        static class Plain {
            final int[] key = {4};

            String plain(int value) { return note("" + (value + key[0])); }
        }

        static Decoders instance = new Decoders();
        static Plain plain = new Plain();

        public static void aPatches() { PATCHED_KEY[0] = given = instance.ownKey[0] = 2; calls = 0; isVerbose = true; }
        public static void sites() {
            keyed(1); // known
            patched(1);
            rolling(1);
            rolling(2);
            chained(1);
            chained(2);
            configured(1);
            cached(1); // known
            cached(2); // known
            lazy(1); // known
            lazy(2); // known
            instance.own(1);
            plain.plain(1); // known
        }
    }

    /** Keys that a decoder reads in code that it does not name. */
    static class Hidden {
        static String key = "old";
        static final String FIXED = "fixed".trim();

        static class Changing { @Override public String toString() { return key; } }
        static class Steady { @Override public String toString() { return FIXED; } }

        interface Step { String of(); }
        static final Step[] STEPS = {() -> "0", () -> "1", () -> "2", () -> "3", () -> "4", () -> "5", () -> "6", () -> "7", () -> "8", () -> key};

        static String secret() { return key; }
        static String named = "old";

        static String constructed(int value) { return note(value + new String(key.toCharArray())); }
        static String overridden(int value) { return note(value + String.valueOf(new Changing())); }
        static String steady(int value) { return note(value + String.valueOf(new Steady())); }
        static String listed(int value) { return note(value + List.of(new Changing()).toString()); }
        static String mapped(int value) { return note(Optional.of(value).map(it -> it + key).get()); }
        static String stepped(int value) { return note(step(value == 9 ? () -> key : () -> "none")); }
        static String step(Step step) { return step.of(); }
        static String invoked(int value) throws Exception { return note(value + "" + Hidden.class.getDeclaredMethod("secret").invoke(null)); }
        static String fetched(int value) throws Exception { return note(value + "" + Hidden.class.getDeclaredField("named").get(null)); }
        static String trimmed(int value) throws Exception { return note("" + String.class.getMethod("trim").invoke(" " + value)); }
        static String property(int value) { return note(value + System.getProperty("hidden", "old")); }
        static String timed(int value) { return note("" + (value + System.nanoTime())); }
        static String worked(int value) { return note(value + Worked.TEXT); }
        static String given(int value) { return note(value + Given.text); }
        static String chosen(int value) { return note(value + Chosen.text); }
        static String counted(int value) { return note(value + "" + Counted.NUMBER); }

        static int count;
        static int next() { return ++count; }

        static class Worked { static final String TEXT = String.valueOf(new Changing()); }
        static class Given { static String text; static { set(key); } private static void set(String value) { text = value; } }
        static class Chosen { static String text = "a"; static { if (key.equals("new")) set(); } private static void set() { text = "b"; } }
        static class Counted { static final int NUMBER = next(); }
        static class Called {
            static final int[] TABLE = {1};
            static { List.of(1).forEach(it -> early()); TABLE[0] = 2; }
            static void early() { show(TABLE); }
            static void touch() {}
        }

        public static void aPatches() { key = named = "new"; System.setProperty("hidden", "new"); next(); Called.touch(); }
        public static void sites() throws Exception {
            constructed(1);
            overridden(1);
            steady(1); // known
            listed(1);
            mapped(1);
            stepped(9);
            invoked(1);
            fetched(1);
            trimmed(1); // known
            property(1);
            timed(1);
            worked(1);
            given(1);
            chosen(1);
            counted(1);
        }
    }

    /** Decoders that change what they depend on. */
    static class Stateful {
        static final String[] BY_INDEX = new String[4], MISKEYED = new String[4];
        static final Map<Integer, String> MEMO = new HashMap<>();
        static final StringBuilder SCRATCH = new StringBuilder();
        static int calls, first, mode, shared, generation, late, guarded;
        static boolean isStrict;
        static int[] table;

        static String tiring(int value) { return note("" + (++calls > 20 ? -value : value)); }
        static String firstWins(int value) { if (first == 0) first = value / 10 + 1; return note("" + value % 10 * first); }
        static String indexed(int index, int value) { if (BY_INDEX[index] == null) BY_INDEX[index] = "" + value; return note(BY_INDEX[index]); }
        static String miskeyed(int index, int value) { if (MISKEYED[index] == null) MISKEYED[index] = "" + value; return note(MISKEYED[index]); }
        static String memoized(int value) { if (!MEMO.containsKey(value)) MEMO.put(value, "" + value); return note(MEMO.get(value)); }
        static String commanded(int value) { if (value == 7) mode = 1; return note("" + (value + mode)); }
        static String scratched(int value) { SCRATCH.setLength(0); return note(SCRATCH.append(value).toString()); }
        static String renewed(int value) { if (shared == 0) renew(); return note("" + (value + shared)); }
        static void renew() { shared = ++generation; }
        static String ensured(int value) { return note("" + (value + key())); }
        static int key() { if (late == 0) late = 5; return late; }
        static String conditional(int value) { if (isStrict) guard(); return note("" + (value + guarded)); }
        static void guard() { guarded = 1; }
        static String built(int value) {
            if (table == null) table = new int[] {3};
            for (int i = 0; i < value; i++) value -= table[0];
            return note("" + value);
        }

        public static void aPatches() { renew(); renew(); isStrict = key() > 0; }
        public static void bUnknown() {
            commanded(seven);
            memoized(seven);
            built(seven);
        }
        public static void sites() {
            for (int i = 0; i < 15; i++) tiring(1);
            if (!yes) firstWins(1);
            firstWins(10);
            firstWins(2);
            indexed(0, 5); // known
            indexed(1, 6); // known
            if (!yes) miskeyed(0, 5);
            miskeyed(0, 6);
            memoized(1); // known
            commanded(1);
            scratched(1); // known
            scratched(22); // known
            renewed(1);
            ensured(1); // known
            conditional(1);
            built(4); // known
        }
    }
}
