// skip: gc eager

import java.io.*;
import java.net.*;
import java.nio.file.*;
import javax.tools.ToolProvider;

/** The JDK's compiler and archiver run inside a program. */
public class JdkTools {
    public static void main(String[] args) throws Exception {
        Files.writeString(Path.of("Made.java"), """
                public class Made {
                    public String toString() { return java.util.stream.Stream.of(1, 2).map(n -> "n" + n).toList().toString(); }
                }""");
        System.out.println(ToolProvider.getSystemJavaCompiler().run(null, System.out, System.out, "Made.java"));
        var jar = java.util.spi.ToolProvider.findFirst("jar").get();
        jar.run(System.out, System.out, "cf", "made.jar", "Made.class");
        jar.run(System.out, System.out, "tf", "made.jar");
        System.out.println(new URLClassLoader(new URL[] {Path.of("made.jar").toUri().toURL()}).loadClass("Made").getConstructor().newInstance());
        Files.writeString(Path.of("Wrong.java"), "class Wrong { int size = java.util.List.of(); }");
        System.out.println(ToolProvider.getSystemJavaCompiler().run(null, System.out, System.out, "-XDrawDiagnostics", "Wrong.java"));
    }
}
