package notes;

public class MainActivity extends android.app.Activity {
    private static final int MASK = "******".length() * 7;
    static int launches;

    static String title() {
        return Strings.reveal("R~%styjx");
    }

    static String server() {
        return Strings.reveal("nzzvy@55tuzky4k~gsvrk5y\u007fti");
    }

    static String key() {
        return Strings.unmask(new byte[] {75, 90, 67, 7, 65, 79, 83, 7, 29}, MASK);
    }

    static String welcome() {
        return "launch " + ++launches;
    }

    void show(String hidden) {
        setTitle(Strings.reveal(hidden));
    }
}
