// A thread that is blocked in I/O does not hold up a collection, and closing or interrupting wakes it.
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;

public class BlockedCalls {
    static final InetSocketAddress LOCAL = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    interface Waker {
        void wake(Thread blocked) throws Exception;
    }

    static void wakes(String label, Action call, Waker waker) throws Exception {
        Thread blocked = new Thread(() -> fails(label, call));
        blocked.start();
        while (!isInNative(blocked)) {
            Thread.sleep(20);
        }
        System.gc();
        waker.wake(blocked);
        blocked.join();
    }

    /** Twice in the same native method, some time apart. */
    static boolean isInNative(Thread thread) throws InterruptedException {
        StackTraceElement[] before = thread.getStackTrace();
        Thread.sleep(100);
        return before.length > 0 && before[0].isNativeMethod() && java.util.Arrays.equals(before, thread.getStackTrace());
    }

    public static void main(String[] args) throws Exception {
        Pipe empty = Pipe.open();
        wakes("pipe read", () -> empty.source().read(ByteBuffer.allocate(1)), blocked -> empty.source().close());
        Pipe full = Pipe.open();
        wakes("pipe write", () -> {
            while (true) full.sink().write(ByteBuffer.allocate(1 << 16));
        }, Thread::interrupt);

        ServerSocketChannel server = ServerSocketChannel.open().bind(LOCAL);
        Socket client = new Socket();
        client.connect(server.getLocalAddress());
        SocketChannel peer = server.accept();
        wakes("socket read", () -> client.getInputStream().read(), blocked -> client.close());
        show("peer sees the end", peer.read(ByteBuffer.allocate(1)));
        wakes("accept", server::accept, Thread::interrupt);

        DatagramChannel datagrams = DatagramChannel.open().bind(LOCAL);
        wakes("receive", () -> datagrams.receive(ByteBuffer.allocate(1)), blocked -> datagrams.close());
        try (Selector selector = Selector.open()) {
            wakes("select", selector::select, blocked -> selector.wakeup());
        }
    }

    interface Action {
        void run() throws Exception;
    }

    static void fails(String label, Action action) {
        try {
            action.run();
            show(label, "no exception");
        } catch (Exception thrown) {
            show(label, thrown.getClass().getName());
        }
    }

    static void show(String label, Object value) {
        System.out.println(label + ": " + value);
    }
}
