/** Recursion and bit tricks: an alpha-beta search of a game in which men step and jump on a board of 64 bits. */
class Checkers implements Workload {
    private static final int[] STEPS = {7, 9};
    private static final long EDGES = 0x8181818181818181L;
    private final int games;
    private long visited;

    Checkers(int size) {
        games = size;
    }

    public long run() {
        visited = 0;
        long total = 0;
        for (int game = 0; game < games; game++) {
            long men = 0x55aa55L << 8 ^ 1L << game % 8;
            total += search(men, Long.reverse(0x55aa55L << 8), 7, -1000, 1000);
        }
        return total + 1000 * visited;
    }

    private int search(long mine, long theirs, int depth, int alpha, int beta) {
        visited++;
        if (depth == 0) {
            return 20 * (Long.bitCount(mine) - Long.bitCount(theirs)) + Long.bitCount(mine >>> 24 & ~EDGES);
        }
        long empty = ~(mine | theirs);
        for (long men = mine; men != 0 && alpha < beta; men &= men - 1) {
            long man = Long.lowestOneBit(men);
            for (int step : STEPS) {
                long taken = man << step & theirs & ~EDGES;
                long to = (taken == 0 ? man : taken) << step & empty;
                if (to != 0) {
                    long moved = Long.reverse(mine ^ man | to);
                    alpha = Math.max(alpha, -search(Long.reverse(theirs ^ taken), moved, depth - 1, -beta, -alpha));
                }
            }
        }
        return alpha;
    }
}
