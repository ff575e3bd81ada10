// options: -Djava.awt.headless=false

import java.awt.*;
import java.awt.image.BufferedImage;
import java.io.OutputStream;
import java.net.*;
import java.util.concurrent.Callable;
import javax.imageio.ImageIO;

/** What the library lacks fails by name. */
public class MissingParts {
    public static class Recording implements Callable<Object> {
        public Object call() { return jdk.jfr.FlightRecorder.isAvailable(); }
    }

    static void attempt(Callable<?> action) throws Exception {
        try {
            System.out.println(action.call());
        } catch (LinkageError | UnsupportedOperationException failure) {
            System.out.println(failure.getCause() == null ? failure : failure.getCause());
        }
    }

    public static void main(String[] args) throws Exception {
        attempt(new Recording());
        URL[] classes = {MissingParts.class.getProtectionDomain().getCodeSource().getLocation()};
        attempt((Callable<?>) new URLClassLoader(classes, null).loadClass("MissingParts$Recording").getConstructor().newInstance());
        attempt(() -> new Frame());
        attempt(() -> Toolkit.getDefaultToolkit().getScreenSize());
        ImageIO.setUseCache(false);
        BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
        attempt(() -> ImageIO.write(image, "jpeg", OutputStream.nullOutputStream()));
        attempt(() -> GraphicsEnvironment.getLocalGraphicsEnvironment().getAllFonts());
        attempt(() -> GraphicsEnvironment.getLocalGraphicsEnvironment().getAllFonts());
    }
}
