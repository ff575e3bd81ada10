/** R8 renames this program's classes, and inlines its small methods into one another. */
public class Shrunk {
    static class Ledger {
        static int share(int total, int people) {
            return divide(total, people) + 1;
        }

        private static int divide(int total, int people) {
            if (people == 0) {
                throw new Refusal();
            }
            return total / people;
        }
    }

    static class Refusal extends RuntimeException {}

    public static void main(String[] args) {
        System.out.println(Ledger.share(100, args.length));
    }
}
