import java.awt.image.BufferedImage;

// options: -Djava.awt.headless=true
// skip: gc
/** A new Graphics knows its hints, though the program has not yet named one. */
public class DefaultHints {
    public static void main(String[] args) {
        var context = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics().getFontRenderContext();
        System.out.println(context.getAntiAliasingHint() + ", " + context.getFractionalMetricsHint());
    }
}
