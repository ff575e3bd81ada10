package android.net.ssl;

import javax.net.ssl.SSLSocket;

/** Offers Conscrypt's extras. The sockets here are the JDK's, so they get the answers that another provider's get on a device. */
public class SSLSockets {
    private SSLSockets() {}

    public static boolean isSupportedSocket(SSLSocket socket) {
        return false;
    }

    public static void setUseSessionTickets(SSLSocket socket, boolean useSessionTickets) {
        throw unsupported();
    }

    public static byte[] exportKeyingMaterial(SSLSocket socket, String label, byte[] context, int length) {
        throw unsupported();
    }

    private static IllegalArgumentException unsupported() {
        return new IllegalArgumentException("Socket is not a supported platform socket");
    }
}
