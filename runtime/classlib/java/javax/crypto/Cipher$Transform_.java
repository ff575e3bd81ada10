package javax.crypto;

import java.security.Provider.Service;

class Cipher$Transform_ {
    private String pad;

    /** The JDK's ciphers do not list this padding, so they are asked by being given it. */
    int supportsPadding(Service service) {
        int maybe = 1;
        return "ZeroBytePadding".equalsIgnoreCase(pad) ? maybe : original$supportsPadding(service);
    }

    private native int original$supportsPadding(Service service);
}
