/** Exceptions, through a few frames and a lock: checks fields of which some are not valid. */
class Forms implements Workload {
    private static final class OutOfRange extends Exception {
        OutOfRange(int value) {
            super("out of range: " + value);
        }
    }

    private final String[] fields;
    private long accepted;

    Forms(int size) {
        Dice dice = new Dice();
        fields = new String[2000 * size];
        java.util.Arrays.setAll(fields, i -> dice.below(20) == 0 ? dice.word() : " " + dice.below(160));
    }

    public long run() {
        accepted = 0;
        long complaints = 0;
        for (String field : fields) {
            try {
                accept(field);
            } catch (NumberFormatException | OutOfRange refusal) {
                complaints += refusal.getMessage().length();
            }
        }
        return accepted ^ complaints << 32;
    }

    private synchronized void accept(String field) throws OutOfRange {
        accepted += age(field.strip());
    }

    private static int age(String digits) throws OutOfRange {
        int age = Integer.parseInt(digits);
        if (age > 150) {
            throw new OutOfRange(age);
        }
        return age;
    }
}
