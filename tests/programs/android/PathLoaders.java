import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;

/** Resources and failures of a PathClassLoader, which is reached by reflection because javac does not know it. */
public class PathLoaders {
    public static void main(String[] args) throws Exception {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(Path.of("a b.zip")))) {
            for (String name : List.of("data/one 1.txt", "data/two.txt")) {
                out.putNextEntry(new ZipEntry(name));
                out.write(name.getBytes());
            }
        }
        Files.createDirectories(Path.of("folder/data"));
        Files.writeString(Path.of("folder/data/two.txt"), "in the folder");

        ClassLoader application = PathLoaders.class.getClassLoader();
        System.out.println(application.getClass().getName());
        ClassLoader loader = application.getClass().getConstructor(String.class, ClassLoader.class).newInstance("absent.dex:a b.zip:folder", null);
        URL one = loader.getResource("data/one 1.txt");
        System.out.println(one.toString().substring(one.toString().lastIndexOf("/a%20")));
        System.out.println(new String(new URL(one, "two.txt").openStream().readAllBytes()));
        System.out.println(((JarURLConnection) one.openConnection()).getJarFile().size());
        for (URL each : Collections.list(loader.getResources("data/two.txt"))) {
            System.out.println(each.getProtocol() + " " + new String(each.openStream().readAllBytes()));
        }
        System.out.println(loader.getResource("../a b.zip") + " " + loader.loadClass("java.util.List"));
        try {
            loader.loadClass("PathLoaders");
        } catch (ClassNotFoundException missing) {
            System.out.println(missing.getMessage() + " " + missing.getSuppressed()[0].getMessage().contains("absent.dex"));
        }
    }
}
