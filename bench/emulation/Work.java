public class Work {
    private static native void run();

    public static void main(String[] args) {
        System.loadLibrary("work");
        run();
    }
}
