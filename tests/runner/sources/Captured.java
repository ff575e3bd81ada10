import java.io.ByteArrayOutputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Objects;
import java.util.function.IntSupplier;

/** Each `constant` method gives 7 from finals, which reading them by reflection or serializing them leaves trusted. */
public class Captured {
    record Checked(String name, int size) implements Serializable {
        Checked {
            Objects.requireNonNull(name);
            if (size < 0) size = 0;
        }
    }

    static final IntSupplier LAMBDA = sum(3, 4L);
    static final Checked RECORD = new Checked("four", 3);
    static final Integer BOX = 7;

    static IntSupplier sum(int first, long second) {
        return () -> first + (int) second;
    }

    static int constantLambda() {
        return LAMBDA.getAsInt();
    }

    static int constantRecord() {
        return RECORD.name().length() + RECORD.size();
    }

    static int constantBox() {
        return BOX;
    }

    public static void main(String[] args) throws Exception {
        new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(new Object[] {RECORD, BOX});
        Captured.class.getDeclaredField("LAMBDA").get(null);
        for (int i = 0; i < 100; i++) {
            constantLambda();
            constantRecord();
            constantBox();
        }
    }
}
