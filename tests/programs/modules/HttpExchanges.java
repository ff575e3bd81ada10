// skip: gc eager

import com.sun.net.httpserver.*;
import java.io.*;
import java.net.*;
import java.net.http.*;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.channels.*;
import java.nio.file.*;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import jdk.net.ExtendedSocketOptions;

/** The HTTP client and server, and Linux's socket options, on the loopback address. */
public class HttpExchanges {
    static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, 0);
        try (OutputStream out = exchange.getResponseBody()) {
            out.write(body);
        }
    }

    static void http() throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/echo", exchange -> reply(exchange, 200, exchange.getRequestBody().readAllBytes()));
        server.createContext("/silent", exchange -> {});
        server.createContext("/moved", exchange -> {
            exchange.getResponseHeaders().add("Location", "/private");
            exchange.getResponseHeaders().add("Set-Cookie", "seen=yes");
            reply(exchange, 302, new byte[0]);
        });
        server.createContext("/private", exchange -> {
            reply(exchange, 200, (exchange.getPrincipal() + " " + exchange.getRequestHeaders().getFirst("Cookie")).getBytes());
        }).setAuthenticator(new BasicAuthenticator("shop") {
            public boolean checkCredentials(String user, String password) { return password.equals("open"); }
        });
        server.start();
        URI base = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
        HttpClient client = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).cookieHandler(new CookieManager())
                .followRedirects(HttpClient.Redirect.NORMAL).authenticator(new java.net.Authenticator() {
                    protected PasswordAuthentication getPasswordAuthentication() { return new PasswordAuthentication("ann", "open".toCharArray()); }
                }).build();
        System.out.println(client.send(HttpRequest.newBuilder(base.resolve("/moved")).build(), BodyHandlers.ofString()).body());

        byte[] large = new byte[1 << 20];
        new Random(1).nextBytes(large);
        HttpRequest upload = HttpRequest.newBuilder(base.resolve("/echo")).POST(BodyPublishers.ofFile(Files.write(Path.of("up"), large))).build();
        System.out.println(Files.mismatch(Path.of("up"), client.send(upload, BodyHandlers.ofFile(Path.of("down"))).body()));

        List<CompletableFuture<HttpResponse<String>>> replies = new ArrayList<>();
        for (int number = 0; number < 8; number++) {
            replies.add(client.sendAsync(HttpRequest.newBuilder(base.resolve("/echo")).PUT(BodyPublishers.ofString("n" + number)).build(), BodyHandlers.ofString()));
        }
        System.out.println(replies.stream().map(reply -> reply.join().body()).toList());
        try {
            client.send(HttpRequest.newBuilder(base.resolve("/silent")).timeout(Duration.ofMillis(100)).build(), BodyHandlers.discarding());
        } catch (HttpTimeoutException expected) {
            System.out.println("timed out");
        }
        server.stop(0);
    }

    static void options() throws IOException {
        try (Socket socket = new Socket()) {
            for (var option : List.of(ExtendedSocketOptions.TCP_KEEPIDLE, ExtendedSocketOptions.TCP_KEEPINTERVAL, ExtendedSocketOptions.TCP_KEEPCOUNT)) {
                System.out.println(option + " " + socket.setOption(option, option.name().length()).getOption(option));
            }
            System.out.println(socket.getOption(ExtendedSocketOptions.SO_INCOMING_NAPI_ID));
            System.out.println(socket.setOption(ExtendedSocketOptions.TCP_QUICKACK, false).getOption(ExtendedSocketOptions.TCP_QUICKACK));
        }
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of("socket");
        try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address); var client = SocketChannel.open(address)) {
            System.out.println(client.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(Files.getOwner(address.getPath())));
        }
    }

    public static void main(String[] args) throws Exception {
        http();
        options();
    }
}
