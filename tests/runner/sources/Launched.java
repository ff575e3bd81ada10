import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Prints, on one line, what each argument asks about how it was started. */
public class Launched {
    public static void main(String[] questions) throws Exception {
        List<String> answers = new ArrayList<>();
        for (String question : questions) {
            answers.add(String.valueOf(answer(question)));
        }
        System.out.println(String.join("|", answers));
    }

    static Object answer(String question) throws Exception {
        switch (question) {
            case "heap": return Math.round(Runtime.getRuntime().maxMemory() / 1048576.0);
            case "processors": return Runtime.getRuntime().availableProcessors();
            case "options": return ManagementFactory.getRuntimeMXBean().getInputArguments();
            case "zones": return java.time.ZoneId.of("Europe/Vienna").getRules().isFixedOffset();
            case "home-is-folder": return Files.isDirectory(unaskedHome());
            case "fork": return new ProcessBuilder(unaskedHome() + "/bin/java", "Launched", "child").inheritIO().start().waitFor();
            case "manager":
                System.setSecurityManager(new SecurityManager());
                return "installed";
            case "fill":
                try {
                    return new long[64 << 20].length;
                } catch (OutOfMemoryError full) {
                    return "caught";
                }
            case "sandboxed":
                try {
                    return !Files.exists(Path.of("/"));
                } catch (SecurityException denied) {
                    return true;
                }
            default: return System.getProperty(question, question);
        }
    }

    /** As a program finds it that copies all the properties. */
    static Path unaskedHome() {
        return Path.of((String) System.getProperties().get("java.home"));
    }
}
