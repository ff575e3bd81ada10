import java.nio.file.Files;
import java.nio.file.Path;

/** Nothing in the VM denies the heap the huge pages that its parent process may have. */
public class HugePages {
    static boolean mayHaveThem(ProcessHandle process) throws Exception {
        return !Files.readString(Path.of("/proc/" + process.pid() + "/status")).contains("THP_enabled:\t0");
    }

    public static void main(String[] args) throws Exception {
        ProcessHandle self = ProcessHandle.current();
        System.out.println(mayHaveThem(self) || !mayHaveThem(self.parent().orElseThrow()));
    }
}
