import java.nio.ByteBuffer;
import java.util.Arrays;

public class Table {
    static native String many(boolean z, byte b, char c, short s, int i, long j, float f1, double d1, String first, float f2,
            double d2, float f3, double d3, float f4, double d4, float f5, double d5, float f6, byte b2, short s2, int i2,
            long j2, String last);

    static native int add(int a, int b);
    static native double scale(float a, long b, double c);
    static native byte narrow(int value);
    static native boolean isOdd(int value);
    static native Object pick(int which, Object a, long x, Object b, int y, Object c, long z, Object d);
    native Object self(int a, int b, int c, int d, Object other, float f);

    static native Object[] calls(Class<?> base, Class<?> derived);
    static native int relay(Values values);
    static native String reverse(String text);
    static native String throughUtf(String text, int start, int count);
    static native void shift(int[] from, int[] to);
    static native ByteBuffer tail(ByteBuffer buffer);
    static native void keep(Object object);
    static native Object watched();
    static native void fail(int how);
    static native boolean spawn();
    static native void rebind(boolean subtracts);

    static class Base {
        long number;

        String greet(float f, int i, String text) {
            return "base " + number + " " + f + " " + i + " " + text;
        }
    }

    static class Derived extends Base {
        Derived(long number) {
            this.number = number;
        }

        @Override
        String greet(float f, int i, String text) {
            return "derived " + f + " " + i + " " + text;
        }
    }

    static class Values {
        boolean ownBoolean; byte ownByte; char ownChar; short ownShort; int ownInt; long ownLong; float ownFloat; double ownDouble;
        static boolean sharedBoolean; static byte sharedByte; static char sharedChar; static short sharedShort;
        static int sharedInt; static long sharedLong; static float sharedFloat; static double sharedDouble;

        boolean getBoolean() { return true; }
        byte getByte() { return -2; }
        char getChar() { return '\ufffd'; }
        short getShort() { return -4; }
        int getInt() { return -5; }
        long getLong() { return -6L << 40; }
        float getFloat() { return 7.5f; }
        double getDouble() { return -8.25; }
    }

    static String show(boolean z, byte b, char c, short s, int i, long j, float f1, double d1, String first, float f2,
            double d2, float f3, double d3, float f4, double d4, float f5, double d5, float f6, byte b2, short s2, int i2,
            long j2, String last) {
        return Arrays.toString(new Object[] {z, b, (int) c, s, i, j, f1, d1, first, f2, d2, f3, d3, f4, d4, f5, d5, f6, b2, s2, i2, j2, last});
    }

    static void arrive() {
        System.out.println(Thread.currentThread().getName() + " " + Thread.holdsLock(Table.class));
    }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (Throwable thrown) {
            System.out.println(thrown.getClass().getName());
        }
    }

    /** Long enough to be compiled, with collections between the calls. */
    static long shapes() {
        Table table = new Table();
        long sum = 0;
        for (int i = 0; i < 6000; i++) {
            Integer a = 1000 + i, b = 2000 + i, d = 4000 + i;
            sum += add(i, -7) + (long) scale(0.5f, i, -0.25) + narrow(i) + (isOdd(i) ? 3 : 0);
            sum += pick(i, a, 4, b, 8, null, 1L << 40, d) instanceof Integer picked ? picked : -1;
            sum += table.self(i, 1, 2, 3, d, 3000.5f) == table ? 1 : 0;
        }
        return sum;
    }

    public static void main(String[] args) {
        attempt(() -> add(1, 2));
        System.loadLibrary("table");
        System.out.println(many(true, (byte) -1, '\uffff', (short) -2, -3, -4L << 40, 1.5f, 2.5, "first", 3.5f, 4.5, 5.5f, 6.5, 7.5f,
                8.5, 9.5f, 10.5, 11.5f, (byte) -12, (short) -13, -14, -15, "last"));
        System.out.println(shapes());
        System.out.println(Arrays.toString(calls(Base.class, Derived.class)));
        System.out.println(relay(new Values()) + " " + Values.sharedBoolean + " " + Values.sharedByte + " " + (int) Values.sharedChar
                + " " + Values.sharedShort + " " + Values.sharedInt + " " + Values.sharedLong + " " + Values.sharedFloat + " "
                + Values.sharedDouble);

        String text = "a\0\u00e9\u20ac\ud83d\ude00\udc00z";
        System.out.println(reverse(reverse(text)).equals(text) + " " + throughUtf(text, 1, 6).equals(text.substring(1, 7)));
        attempt(() -> throughUtf(text, 5, 4));

        int[] numbers = {1, 2};
        shift(numbers, numbers);
        ByteBuffer buffer = ByteBuffer.allocateDirect(4).put(0, (byte) 41), tail = tail(buffer);
        tail.put(2, (byte) 7);
        System.out.println(numbers[0] + " " + tail.get(0) + " " + buffer.get(3) + " " + tail.capacity() + " " + tail(ByteBuffer.allocate(1)));

        keep(new StringBuilder("kept"));
        System.gc();
        System.out.println(watched());
        keep(null);
        System.gc();
        System.out.println(watched());

        for (int how = 0; how < 10; how++) {
            int chosen = how;
            attempt(() -> fail(chosen));
        }
        System.out.println(spawn() + " " + Thread.holdsLock(Table.class));
        rebind(true);
        System.out.println(shapes());
        rebind(false);
        System.out.println(shapes());
        attempt(Table::spawn);
    }
}
