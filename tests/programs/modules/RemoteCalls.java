// options: -Djava.rmi.server.hostname=127.0.0.1
// skip: gc eager

import java.io.*;
import java.lang.management.*;
import java.net.*;
import java.rmi.*;
import java.rmi.registry.*;
import java.rmi.server.*;
import java.util.*;
import java.util.concurrent.*;
import javax.management.*;
import javax.management.remote.*;
import javax.management.remote.rmi.RMIConnectorServer;
import javax.naming.*;

/** RMI, JNDI over it, and JMX's connector, all on the loopback address. */
public class RemoteCalls {
    public record Order(String item, int count) implements Serializable {}

    public interface Till extends Remote {
        Order twice(Order order) throws RemoteException;
    }

    public interface StockMXBean {
        Map<String, Integer> getCounts();

        void add(String item);
    }

    public static class Stock extends NotificationBroadcasterSupport implements StockMXBean {
        private final Map<String, Integer> counts = new TreeMap<>();

        public Map<String, Integer> getCounts() { return counts; }

        public void add(String item) {
            counts.merge(item, 1, Integer::sum);
            sendNotification(new Notification("added", this, 1, item));
        }
    }

    static class Loopback implements RMIServerSocketFactory {
        int port;

        public ServerSocket createServerSocket(int asked) throws IOException {
            ServerSocket socket = new ServerSocket(asked, 0, InetAddress.getByName("127.0.0.1"));
            port = socket.getLocalPort();
            return socket;
        }
    }

    public static void main(String[] args) throws Exception {
        Loopback sockets = new Loopback();
        Registry registry = LocateRegistry.createRegistry(0, null, sockets);
        Till till = order -> new Order(order.item(), Math.multiplyExact(order.count(), 2));
        registry.bind("till", UnicastRemoteObject.exportObject(till, 0, null, sockets));
        String address = "rmi://127.0.0.1:" + sockets.port;
        Till remote = (Till) Naming.lookup(address + "/till");
        System.out.println(remote.twice(new Order("nut", 4)));
        try {
            ((Till) new InitialContext().lookup(address + "/till")).twice(new Order("bolt", Integer.MAX_VALUE));
        } catch (ArithmeticException expected) {
            System.out.println(expected);
        }

        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        ObjectName name = new ObjectName("shop:type=Stock");
        server.registerMBean(new Stock(), name);
        JMXServiceURL url = new JMXServiceURL("service:jmx:rmi://127.0.0.1/jndi/" + address + "/jmx");
        Map<String, Object> settings = Map.of(RMIConnectorServer.RMI_SERVER_SOCKET_FACTORY_ATTRIBUTE, sockets);
        JMXConnectorServer connector = JMXConnectorServerFactory.newJMXConnectorServer(url, settings, server);
        connector.start();
        try (JMXConnector client = JMXConnectorFactory.connect(url)) {
            MBeanServerConnection connection = client.getMBeanServerConnection();
            BlockingQueue<String> news = new LinkedBlockingQueue<>();
            connection.addNotificationListener(name, (notification, back) -> news.add(notification.getMessage()), null, null);
            StockMXBean stock = JMX.newMXBeanProxy(connection, name, StockMXBean.class);
            stock.add("washer");
            System.out.println(news.take() + " " + stock.getCounts());
            ThreadMXBean threads = ManagementFactory.getPlatformMXBean(connection, ThreadMXBean.class);
            System.out.println(threads.getThreadInfo(Thread.currentThread().getId(), 5).getThreadName());
        }
        connector.stop();
        UnicastRemoteObject.unexportObject(till, true);
        UnicastRemoteObject.unexportObject(registry, true);
    }
}
