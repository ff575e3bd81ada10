/** Objects that compiled code does not allocate are there, as they should be, when something needs them. */
public class RemovedObjects {
    static final class Cell {
        int value;
        byte small;
        Cell next;

        Cell(int value) { this.value = value; }
    }

    static Cell escaped;
    static Integer box;

    static int seldomEscapes(int i) {
        Cell cell = new Cell(i);
        cell.next = new Cell(-i);
        cell.next.next = cell;
        cell.small += i;
        if (i % 1000 == 7) {
            escaped = cell.next;
        }
        cell.value++;
        return cell.value + cell.small + (escaped == null ? 0 : escaped.next.value);
    }

    static int perhapsTheSame(int i) {
        Cell first = new Cell(i);
        Cell second = i % 3 == 0 ? first : new Cell(1);
        second.value += 10;
        return first.value * 2 + (first == second ? 1 : 0);
    }

    static int swappedInALoop(int i) {
        Cell left = new Cell(i), right = new Cell(1);
        for (int turn = 0; turn < i % 5; turn++) {
            Cell old = left;
            left = right;
            right = turn == 2 ? new Cell(old.value ^ 5) : old;
            left.value += right.value;
        }
        return left.value - right.value;
    }

    static Cell orNull(int i) { return i % 4 == 0 ? null : new Cell(i); }

    static int rebuilt(int i, boolean isLast) {
        Cell cell = orNull(i);
        if (cell == null) {
            return 0;
        }
        Integer number = i % 100;
        Object[] both = {cell, cell};
        synchronized (cell) {
            if (isLast) {
                box = number;
                System.out.println("locked: " + Thread.holdsLock(cell) + ", one object: " + (both[0] == both[1]));
            }
            return ((Cell) both[1]).value + number;
        }
    }

    public static void main(String[] args) {
        long[] sums = new long[4];
        for (int i = 0; i <= 100_001; i++) {
            sums[0] = sums[0] * 3 + seldomEscapes(i);
            sums[1] = sums[1] * 3 + perhapsTheSame(i);
            sums[2] = sums[2] * 3 + swappedInALoop(i);
            sums[3] = sums[3] * 3 + rebuilt(i, i == 100_001);
        }
        System.out.println(java.util.Arrays.toString(sums));
        System.out.println("the cached box: " + (box == Integer.valueOf(1)));
    }
}
