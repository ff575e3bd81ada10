import java.util.function.Supplier;

/** Methods that a class or an interface has by more than one path. */
class Lookups {
    interface Top {
        String CONSTANT = "constant".trim();

        String plain();

        default String inherited() { return "top"; }

        default String replaced() { return "top"; }

        static String make() { return hidden(); }

        private static String hidden() { return "private"; }

        String overloaded(int number);

        String overloaded(String text);

        @Override
        String toString();
    }

    interface Left extends Top {
        @Override
        String plain();
    }

    interface Right extends Top {
        @Override
        default String replaced() { return "right"; }
    }

    interface Unrelated {
        String plain();
    }

    interface Bottom extends Left, Right, Unrelated, Supplier<String>, Comparable<Bottom> {
        @Override
        String get();

        @Override
        default int compareTo(Bottom other) { return 7; }
    }

    static class Base {
        public String get() { return "got"; }

        public String opened() { return "opened"; }

        public String opened(int number) { return "opened " + number; }
    }

    public static class Whole extends Base implements Bottom {
        public String plain() { return "plain"; }

        public String overloaded(int number) { return "int"; }

        public String overloaded(String text) { return "text"; }
    }
}
