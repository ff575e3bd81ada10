/** `Run <workload> <iterations> <size in percent>` prints the nanoseconds and the checksum of each iteration. */
public class Run {
    public static void main(String[] args) throws ReflectiveOperationException {
        var constructor = Class.forName(args[0]).getDeclaredConstructor(int.class);
        Workload workload = (Workload) constructor.newInstance(Integer.parseInt(args[2]));
        for (int left = Integer.parseInt(args[1]); left > 0; left--) {
            long start = System.nanoTime();
            long checksum = workload.run();
            System.out.println((System.nanoTime() - start) + " " + checksum);
        }
    }
}
