// Pipelines, scripts, environments and process handles.
import java.io.IOException;
import java.nio.file.*;
import java.util.List;

public class ChildProcesses {
    static String output(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes()).trim();
    }

    public static void main(String[] args) throws Exception {
        List<Process> stages = ProcessBuilder.startPipeline(List.of(new ProcessBuilder("printf", "b\\na\\n"), new ProcessBuilder("sort")));
        show("pipeline", output(stages.get(1)).lines().toList());

        Path script = Files.writeString(Files.createTempFile("script", ""), "echo \"$1|$2|$WORD|$HOME\"; exit 5\n");
        script.toFile().setExecutable(true);
        ProcessBuilder builder = new ProcessBuilder(script.toString(), "", "two words");
        builder.environment().clear();
        builder.environment().put("WORD", "a=b");
        Process scripted = builder.start();
        show("script", output(scripted) + " " + scripted.waitFor());
        Files.delete(script);
        try {
            builder.start();
        } catch (IOException e) {
            show("absent", e.getCause().getMessage().contains("No such file or directory"));
        }

        Process cat = new ProcessBuilder("cat", "-").start();
        byte[] moreThanAPipeHolds = new byte[1 << 20];
        Thread writer = new Thread(() -> fails("write", () -> {
            cat.getOutputStream().write(moreThanAPipeHolds);
            cat.getOutputStream().flush();
        }));
        writer.start();
        int echoed = cat.getInputStream().readNBytes(moreThanAPipeHolds.length).length;
        writer.join();
        show("echoed", echoed);
        ProcessHandle self = ProcessHandle.current();
        show("family", cat.toHandle().parent().get().equals(self) + " " + self.children().anyMatch(cat.toHandle()::equals));
        show("arguments", List.of(cat.info().arguments().get()));
        cat.toHandle().destroy();
        show("destroyed", cat.waitFor() + " " + cat.toHandle().isAlive());
    }

    interface Action {
        void run() throws Exception;
    }

    static void fails(String label, Action action) {
        try {
            action.run();
            show(label, "no exception");
        } catch (Exception thrown) {
            show(label, thrown.getClass().getName());
        }
    }

    static void show(String label, Object value) {
        System.out.println(label + ": " + value);
    }
}
