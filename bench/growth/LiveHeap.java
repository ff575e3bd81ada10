/** Keeps about 1 GiB of small objects alive in trees, and meanwhile replaces all of them twice over. */
public class LiveHeap {
    private record Node(Node left, Node right, long value) {
        static Node tree(int depth) {
            return depth == 0 ? null : new Node(tree(depth - 1), tree(depth - 1), depth);
        }

        /** A new path to one leaf, which shares the rest of the tree. */
        Node touched(int path) {
            if (left == null) {
                return new Node(null, null, value + 1);
            }
            return path % 2 == 0
                    ? new Node(left.touched(path / 2), right, value)
                    : new Node(left, right.touched(path / 2), value);
        }
    }

    /** 44 million nodes, of 24 bytes here and 32 on HotSpot. */
    private static final Node[] TREES = new Node[175_000];

    public static void main(String[] args) {
        java.util.Arrays.setAll(TREES, i -> Node.tree(8));
        java.util.Random random = new java.util.Random(1);
        long checksum = 0;
        for (int step = 0; step < 2 * TREES.length; step++) {
            TREES[random.nextInt(TREES.length)] = Node.tree(8);
            int busy = random.nextInt(TREES.length);
            for (int touch = 0; touch < 30; touch++) {
                TREES[busy] = TREES[busy].touched(random.nextInt(128));
            }
            checksum += TREES[busy].left.left.value;
        }
        System.out.println(checksum);
    }
}
