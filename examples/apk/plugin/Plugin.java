/** The app hides this class in an asset, and loads it from memory. */
public class Plugin {
    public static String greet() {
        return "hello from the plug-in";
    }
}
