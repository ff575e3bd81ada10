import java.beans.*;
import java.io.*;
import java.lang.invoke.MethodHandles;

/** java.beans calls methods by name, with no more rights than a stranger has. */
public class BeanCalls {
    public static class Counter {
        private int count;

        public int getCount() { return count; }

        public void setCount(int count) { this.count = count; }

        public void step() { count++; }

        public void fail() { throw new IllegalStateException("as it should"); }
    }

    static void attempt(Object target, String name, Object... arguments) {
        try {
            System.out.println(name + ": " + new Expression(target, name, arguments).getValue());
        } catch (Exception failure) {
            System.out.println(name + ": " + failure);
        }
    }

    public static void main(String[] args) {
        Counter counter = new Counter();
        attempt(counter, "setCount", 4);
        EventHandler.create(Runnable.class, counter, "step").run();
        attempt(counter, "getCount");
        attempt(counter, "fail");
        attempt(Integer.class, "toHexString", 255);
        attempt(MethodHandles.class, "lookup");

        String xml = "<java><object class='BeanCalls$Counter'><void property='count'><int>9</int></void></object></java>";
        try (XMLDecoder decoder = new XMLDecoder(new ByteArrayInputStream(xml.getBytes()))) {
            System.out.println(((Counter) decoder.readObject()).getCount());
        }
    }
}
