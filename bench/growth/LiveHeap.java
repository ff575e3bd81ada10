/** `LiveHeap <MiB>` keeps so much alive in trees of small objects, and meanwhile replaces them twice over. */
public class LiveHeap {
    private record Node(Node left, Node right, int value) {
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

    /** A tree has 255 nodes, of 24 bytes here and on HotSpot. */
    private static final int TREES_PER_MIB = (1 << 20) / (255 * 24);

    public static void main(String[] args) {
        Node[] trees = new Node[Integer.parseInt(args[0]) * TREES_PER_MIB];
        java.util.Arrays.setAll(trees, i -> Node.tree(8));
        java.util.Random random = new java.util.Random(1);
        long checksum = 0;
        for (int step = 0; step < 2 * trees.length; step++) {
            trees[random.nextInt(trees.length)] = Node.tree(8);
            int busy = random.nextInt(trees.length);
            for (int touch = 0; touch < 30; touch++) {
                trees[busy] = trees[busy].touched(random.nextInt(128));
            }
            checksum += trees[busy].left.left.value;
        }
        System.out.println(checksum);
    }
}
