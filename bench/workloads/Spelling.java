/** Dynamic programming over strings: the nearest word of a dictionary, by edit distance. */
class Spelling implements Workload {
    private final String[] dictionary = new String[600], typed;

    Spelling(int size) {
        Dice dice = new Dice();
        typed = new String[2 * size];
        java.util.Arrays.setAll(dictionary, i -> dice.word() + dice.word());
        java.util.Arrays.setAll(typed, i -> dice.word() + dice.word());
    }

    public long run() {
        long total = 0;
        for (String word : typed) {
            int nearest = Integer.MAX_VALUE;
            for (String known : dictionary) {
                nearest = Math.min(nearest, distance(word, known));
            }
            total = 31 * total + nearest;
        }
        return total;
    }

    private static int distance(String from, String to) {
        int[] row = new int[to.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(diagonal, row[j]) + 1);
            }
        }
        return row[to.length()];
    }
}
