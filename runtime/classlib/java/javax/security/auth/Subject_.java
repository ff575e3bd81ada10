package javax.security.auth;

import java.security.AccessController;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;

@SuppressWarnings("removal")
final class Subject_ {
    public static Subject current() {
        return Subject.getSubject(AccessController.getContext());
    }

    public static <T> T callAs(Subject subject, Callable<T> action) {
        Objects.requireNonNull(action);
        try {
            return Subject.doAs(subject, (PrivilegedExceptionAction<T>) action::call);
        } catch (PrivilegedActionException checked) {
            throw new CompletionException(checked.getCause());
        } catch (RuntimeException unchecked) {
            throw new CompletionException(unchecked);
        }
    }
}
