package android.system;

import java.io.IOException;
import java.net.SocketException;
import java.util.Objects;

public final class ErrnoException extends Exception {
    public final int errno;
    private final String function;

    public ErrnoException(String function, int errno) {
        this.function = function;
        this.errno = errno;
    }

    public ErrnoException(String function, int errno, Throwable cause) {
        super(cause);
        this.function = function;
        this.errno = errno;
    }

    @Override
    public String getMessage() {
        return function + " failed: " + Objects.toString(OsConstants.errnoName(errno), "errno " + errno) + " ("
                + Os.strerror(errno) + ")";
    }

    public IOException rethrowAsIOException() throws IOException {
        throw new IOException(getMessage(), this);
    }

    public SocketException rethrowAsSocketException() throws SocketException {
        throw (SocketException) new SocketException(getMessage()).initCause(this);
    }
}
