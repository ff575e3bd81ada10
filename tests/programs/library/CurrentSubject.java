import java.security.*;
import javax.security.auth.Subject;

/** The subject of a `doAs` is there for what it calls, and for the threads that it starts. */
@SuppressWarnings("removal")
public class CurrentSubject {
    static final Subject USER = new Subject();

    static boolean isUser() {
        return Subject.getSubject(AccessController.getContext()) == USER;
    }

    public static void main(String[] args) throws Exception {
        PrivilegedAction<Boolean> ask = CurrentSubject::isUser;
        AccessControlContext kept = Subject.doAs(USER, (PrivilegedExceptionAction<AccessControlContext>) () -> {
            System.out.println(isUser() + " " + AccessController.doPrivileged(ask) + " " + AccessController.doPrivilegedWithCombiner(ask));
            Thread child = new Thread(() -> System.out.println(isUser() + " " + Subject.doAs(new Subject(), ask)));
            child.start();
            child.join();
            return AccessController.getContext();
        });
        System.out.println(isUser() + " " + AccessController.doPrivileged(ask, kept) + " " + isUser());
    }
}
