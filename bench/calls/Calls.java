public class Calls {
    static int add(int a, int b) {
        return a + b;
    }

    static native int hostAdd(int a, int b);

    static int callHost(int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum = hostAdd(sum, 1);
        }
        return sum;
    }
}
