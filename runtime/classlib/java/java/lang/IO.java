package java.lang;

import java.io.BufferedReader;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.Charset_;

/** Lines of the standard streams, as Java 25's compact programs use them. */
public final class IO {
    private static BufferedReader input;

    private IO() {}

    public static void println(Object value) {
        System.out.println(value);
    }

    public static void println() {
        System.out.println();
    }

    public static void print(Object value) {
        System.out.print(value);
        System.out.flush();
    }

    public static String readln() {
        try {
            return input().readLine();
        } catch (IOException cause) {
            throw new IOError(cause);
        }
    }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }

    private static synchronized BufferedReader input() {
        if (input == null) {
            Charset charset = Charset_.forName(System.getProperty("stdin.encoding", ""), Charset.defaultCharset());
            input = new BufferedReader(new InputStreamReader(System.in, charset));
        }
        return input;
    }
}
