import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;

public class Linked {
    static int number;

    static native int loads();
    static native void findVm() throws IOException;
    static native void useDescriptors(FileDescriptor written, FileDescriptor read);
    static native void forgetToDetach();
    static native void stay(Thread thread);
    static native String misuse(int how);

    static String echo(String text) {
        return text;
    }

    public static int load() {
        System.loadLibrary("linked");
        return loads();
    }

    static Object loadApart() throws Exception {
        URL here = Linked.class.getProtectionDomain().getCodeSource().getLocation();
        return new URLClassLoader(new URL[] {here}, null).loadClass("Linked").getMethod("load").invoke(null);
    }

    static void unloading() throws Exception {
        System.out.println(loadApart());
        while (true) {
            try {
                // A library that was truly closed counts from the start.
                System.out.println(load());
                break;
            } catch (UnsatisfiedLinkError notYetUnloaded) {
                System.gc();
                Thread.sleep(10);
            }
        }
        loadApart();
    }

    static void descriptors() throws IOException {
        FileDescriptor read = new FileDescriptor();
        try (FileOutputStream out = new FileOutputStream("descriptor.txt")) {
            useDescriptors(out.getFD(), read);
        }
        try (FileInputStream in = new FileInputStream(read)) {
            System.out.println(new String(in.readAllBytes()));
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "unloading" -> unloading();
            case "loadLibrary" -> System.loadLibrary(args[1]);
            case "load" -> System.load(new java.io.File(args[1]).getAbsolutePath());
            default -> {
                load();
                use(args[0]);
            }
        }
    }

    static void use(String what) throws IOException {
        switch (what) {
            case "findVm" -> findVm();
            case "descriptors" -> descriptors();
            case "forgetToDetach" -> forgetToDetach();
            case "exit" -> stay(new Thread(() -> System.exit(7)));
            default -> System.out.println(misuse(Integer.parseInt(what)));
        }
    }
}
