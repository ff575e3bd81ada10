import java.util.function.LongBinaryOperator;

/** Calls with many receivers: a tree-walking interpreter counts the steps of Collatz sequences. */
class Script implements Workload {
    private interface Node {
        Object evaluate(Object[] variables);
    }

    private static final int N = 0, STEPS = 1, START = 2;
    private final Node program;

    Script(int size) {
        Node half = set(N, apply((a, b) -> a / b, get(N), number(2)));
        Node triple = set(N, plus(apply((a, b) -> a * b, get(N), number(3)), number(1)));
        Node step = choose(less(apply((a, b) -> a % b, get(N), number(2)), number(1)), half, triple);
        Node sequence = repeat(less(number(1), get(N)), block(step, set(STEPS, plus(get(STEPS), number(1)))));
        Node next = block(set(N, get(START)), sequence, set(START, plus(get(START), number(1))));
        program = block(repeat(less(get(START), number(50L * size)), next), get(STEPS));
    }

    public long run() {
        return (Long) program.evaluate(new Object[] {0L, 0L, 1L});
    }

    private static Node number(long value) {
        Long boxed = value;
        return variables -> boxed;
    }

    private static Node get(int variable) {
        return variables -> variables[variable];
    }

    private static Node set(int variable, Node value) {
        return variables -> variables[variable] = value.evaluate(variables);
    }

    private static Node apply(LongBinaryOperator operator, Node left, Node right) {
        return variables -> operator.applyAsLong((Long) left.evaluate(variables), (Long) right.evaluate(variables));
    }

    private static Node plus(Node left, Node right) {
        return apply(Math::addExact, left, right);
    }

    private static Node less(Node left, Node right) {
        return variables -> (Long) left.evaluate(variables) < (Long) right.evaluate(variables);
    }

    private static Node choose(Node condition, Node then, Node otherwise) {
        return variables -> ((Boolean) condition.evaluate(variables) ? then : otherwise).evaluate(variables);
    }

    private static Node repeat(Node condition, Node body) {
        return variables -> {
            while ((Boolean) condition.evaluate(variables)) {
                body.evaluate(variables);
            }
            return null;
        };
    }

    private static Node block(Node... statements) {
        return variables -> {
            Object last = null;
            for (Node statement : statements) {
                last = statement.evaluate(variables);
            }
            return last;
        };
    }
}
