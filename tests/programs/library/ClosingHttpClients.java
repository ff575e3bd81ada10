import com.sun.net.httpserver.HttpServer;
import java.net.*;
import java.net.http.*;
import java.time.Duration;
import java.util.concurrent.*;

// skip: gc
/** Java 21's ways to end a client, called by name. `tests/expect` needs Java 21 or later for this. */
public class ClosingHttpClients {
    static String outcome(Future<HttpResponse<String>> response) throws Exception {
        try {
            return response.get().body();
        } catch (ExecutionException failed) {
            return failed.getCause().getClass().getName();
        }
    }

    public static void main(String[] args) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        CountDownLatch asked = new CountDownLatch(1);
        server.createContext("/never", exchange -> asked.countDown());
        server.createContext("/moved", exchange -> {
            exchange.getResponseHeaders().add("Location", "/");
            exchange.sendResponseHeaders(302, -1);
            exchange.close();
        });
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("answered".getBytes());
            exchange.close();
        });
        server.start();
        URI root = new URI("http", null, server.getAddress().getHostString(), server.getAddress().getPort(), "/", null, null);

        HttpClient patient = HttpClient.newBuilder().followRedirects(HttpClient.Redirect.NORMAL).build();
        HttpRequest moved = HttpRequest.newBuilder(root.resolve("moved")).build();
        Future<HttpResponse<String>> response = patient.sendAsync(moved, HttpResponse.BodyHandlers.ofString());
        ((AutoCloseable) patient).close();
        System.out.println(outcome(response) + " " + HttpClient.class.getMethod("isTerminated").invoke(patient));
        System.out.println(outcome(patient.sendAsync(moved, HttpResponse.BodyHandlers.ofString())));

        HttpClient hasty = HttpClient.newHttpClient();
        response = hasty.sendAsync(HttpRequest.newBuilder(root.resolve("never")).build(), HttpResponse.BodyHandlers.ofString());
        asked.await();
        HttpClient.class.getMethod("shutdownNow").invoke(hasty);
        System.out.println(outcome(response) + " " + HttpClient.class.getMethod("awaitTermination", Duration.class).invoke(hasty, Duration.ofMinutes(1)));
        server.stop(0);
    }
}
