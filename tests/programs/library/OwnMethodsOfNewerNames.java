import java.util.*;

/** Code that was written for Java 17 may use the names that later libraries took. */
public class OwnMethodsOfNewerNames {
    interface HasFirst {
        default Object getFirst() {
            return "the program's default";
        }
    }

    static class Both extends ArrayList<String> implements HasFirst {}

    static class Worker extends Thread {
        public long threadId() {
            return -1;
        }

        public boolean isVirtual() {
            return true;
        }
    }

    public static void main(String[] args) {
        System.out.println(new Both().getFirst() + ", " + ((HasFirst) new Both()).getFirst());
        Worker worker = new Worker();
        worker.setDaemon(false);
        System.out.println(worker.threadId() + " " + worker.isVirtual());
        for (Class<?> type : List.of(LinkedHashMap.class, LinkedHashSet.class, LinkedList.class, Locale.class, Random.class)) {
            System.out.println(java.io.ObjectStreamClass.lookup(type).getSerialVersionUID());
        }
    }
}
