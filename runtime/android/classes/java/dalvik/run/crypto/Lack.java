package dalvik.run.crypto;

import dalvik.run.Missing;
import java.security.ProviderException;

/** What a device can do and we cannot. It goes on the list of what is missing, as the app may catch the exception. */
public final class Lack {
    private Lack() {}

    public static ProviderException of(String what) {
        Missing.note(what);
        return new ProviderException("dalvik-run lacks " + what);
    }
}
