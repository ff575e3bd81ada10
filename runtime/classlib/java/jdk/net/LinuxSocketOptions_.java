package jdk.net;

import dalvik.run.Define;
import java.net.SocketException;

class LinuxSocketOptions_ {
    @Define private static final int TCP_KEEPIDLE = 4, TCP_KEEPINTVL = 5, TCP_KEEPCNT = 6, TCP_QUICKACK = 12;

    private static int getTcpKeepAliveTime0(int fd) throws SocketException {
        return getTcpOption(fd, TCP_KEEPIDLE);
    }

    private static void setTcpKeepAliveTime0(int fd, int value) throws SocketException {
        setTcpOption(fd, TCP_KEEPIDLE, value);
    }

    private static int getTcpKeepAliveIntvl0(int fd) throws SocketException {
        return getTcpOption(fd, TCP_KEEPINTVL);
    }

    private static void setTcpKeepAliveIntvl0(int fd, int value) throws SocketException {
        setTcpOption(fd, TCP_KEEPINTVL, value);
    }

    private static int getTcpKeepAliveProbes0(int fd) throws SocketException {
        return getTcpOption(fd, TCP_KEEPCNT);
    }

    private static void setTcpKeepAliveProbes0(int fd, int value) throws SocketException {
        setTcpOption(fd, TCP_KEEPCNT, value);
    }

    private static boolean getQuickAck0(int fd) throws SocketException {
        return getTcpOption(fd, TCP_QUICKACK) != 0;
    }

    private static void setQuickAck0(int fd, boolean on) throws SocketException {
        setTcpOption(fd, TCP_QUICKACK, on ? 1 : 0);
    }

    @Define
    private static native int getTcpOption(int fd, int name) throws SocketException;

    @Define
    private static native void setTcpOption(int fd, int name, int value) throws SocketException;
}
