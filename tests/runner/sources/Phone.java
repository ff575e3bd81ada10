package phone;

import android.gone.Sensor;
import android.gone.Watcher;
import android.os.Build;
import android.util.Log;
import android.util.Pair;
import java.io.File;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiled against a framework that has more than any VM's. */
public class Phone {
    public static void main(String[] arguments) {
        System.out.println(Thread.currentThread().getStackTrace()[0].getMethodName());
    }

    static String model() {
        return Build.MODEL + " " + Build.VERSION.SDK_INT;
    }

    static String guarded() {
        List<Object> found = new ArrayList<>();
        for (int step = 0; step < 4; step++) {
            try {
                found.add(step == 0 ? Build.COLOUR : step == 1 ? Log.depth("") : step == 2 ? new Sensor(2).read() : Absent.VALUE);
            } catch (LinkageError lacking) {
                found.add("-");
            }
        }
        return found.toString();
    }

    static int often() {
        int failures = 0;
        for (int round = 0; round < 200; round++) {
            try {
                Log.depth("");
            } catch (NoSuchMethodError lacking) {
                failures++;
            }
        }
        return failures;
    }

    static class Twins extends Pair<String, String> {
        Twins() {
            super("a", "b");
        }

        @Override
        public int weight() {
            return super.weight() + 1;
        }
    }

    static int weight() {
        Pair<String, String> pair = new Twins();
        return pair.weight();
    }

    static boolean watch() {
        Watcher watcher = new Watcher() {};
        return watcher.isAwake();
    }

    static boolean has(String name) {
        try {
            return Phone.class.getClassLoader().loadClass(name) == Class.forName(name);
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    static Object reflected(String method) throws Exception {
        try {
            return Log.class.getMethod(method, int.class).invoke(null, 1);
        } catch (NoSuchMethodException absent) {
            return "-";
        }
    }

    static int log() {
        return Log.d("tag", "text");
    }

    static String stream() {
        return javax.xml.stream.XMLInputFactory.origin();
    }

    static String count() throws Exception {
        File folder = new File("/data/user/0/phone/files");
        folder.mkdirs();
        Path file = Path.of("/data/data/phone/files/count");
        Path next = Files.writeString(file.resolveSibling("next"), (Files.exists(file) ? Files.readString(file) : "") + "I");
        if (!next.toFile().renameTo(new File(folder, "count")) || !file.toFile().setReadOnly()) {
            return "failed";
        }
        try (DirectoryStream<Path> names = Files.newDirectoryStream(folder.toPath())) {
            return Files.readString(names.iterator().next()) + " " + folder.getCanonicalPath();
        }
    }

    static void hoard() throws Exception {
        try (java.io.RandomAccessFile file = new java.io.RandomAccessFile("/sdcard/hoard", "rw")) {
            file.setLength(2L << 30);
        }
        Thread.sleep(Long.MAX_VALUE);
    }

    static boolean exists(String path) {
        return new File(path).exists();
    }
}

class Absent {
    static Object VALUE;
}
