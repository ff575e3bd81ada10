// Options, datagrams, asynchronous channels and Unix sockets, all between ends that this program opens.
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;

public class LocalSockets {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final InetSocketAddress LOCAL = new InetSocketAddress(LOOPBACK, 0);

    public static void main(String[] args) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, LOOPBACK); Socket client = new Socket()) {
            fails("in use", () -> new ServerSocket(server.getLocalPort(), 1, LOOPBACK));
            client.setSoLinger(true, 0);
            client.setReceiveBufferSize(16_384);
            client.connect(server.getLocalSocketAddress(), 10_000);
            show("options", client.getSoLinger() + " " + client.getReceiveBufferSize() + " " + client.getKeepAlive());
            try (Socket peer = server.accept()) {
                show("ends", peer.getRemoteSocketAddress().equals(client.getLocalSocketAddress()));
                client.getOutputStream().write(new byte[] {7, 8, 9});
                show("read", peer.getInputStream().read() + " " + peer.getInputStream().available());
                peer.getInputStream().skipNBytes(2);
                peer.setSoTimeout(10);
                fails("timeout", () -> peer.getInputStream().read());
                peer.setSoTimeout(0);
                client.close();
                fails("reset", () -> peer.getInputStream().read());
            }
        }

        try (DatagramChannel a = DatagramChannel.open().bind(LOCAL); DatagramChannel b = DatagramChannel.open().bind(LOCAL)) {
            a.connect(b.getLocalAddress()).write(ByteBuffer.allocate(5));
            ByteBuffer small = ByteBuffer.allocate(3);
            b.send(ByteBuffer.allocate(2), b.receive(small));
            show("datagrams", small.position() + " " + a.read(small.clear()) + " " + a.disconnect().isConnected());
        }

        try (var server = AsynchronousServerSocketChannel.open().bind(LOCAL); var client = AsynchronousSocketChannel.open()) {
            var accepted = server.accept();
            client.connect(server.getLocalAddress()).get();
            var read = accepted.get().read(ByteBuffer.allocate(10));
            show("asynchronous", client.write(ByteBuffer.allocate(4)).get() + " " + read.get());
        }

        Path folder = Files.createTempDirectory("sockets");
        var name = UnixDomainSocketAddress.of(folder.resolve("socket"));
        try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(name); var client = SocketChannel.open(name)) {
            client.write(ByteBuffer.allocate(6));
            show("unix", server.getLocalAddress().equals(name) + " " + server.accept().read(ByteBuffer.allocate(9)));
        }
        Files.delete(name.getPath());
        Files.delete(folder);

        NetworkInterface loopback = NetworkInterface.getByInetAddress(LOOPBACK);
        show("interface", loopback.isLoopback() + " " + loopback.isUp() + " " + loopback.equals(NetworkInterface.getByName(loopback.getName())));
        show("listed", NetworkInterface.networkInterfaces().anyMatch(loopback::equals));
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
