// args: ignored
/** Java 25 starts a program by a `main` that is not static, takes nothing, or is inherited. `tests/expect` needs it for this. */
public class InstanceMain extends Base {
    static {
        System.out.println("initialized");
    }

    InstanceMain() {
        System.out.println("constructed");
    }
}

class Base {
    void main() {
        System.out.println("main of " + getClass().getName() + ", " + new Throwable().getStackTrace().length + " frame deep");
    }
}
