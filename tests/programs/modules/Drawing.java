// options: -Djava.awt.headless=true
// skip: gc

import java.awt.*;
import java.awt.geom.*;
import java.awt.image.*;
import java.util.*;
import java.util.function.Consumer;

/** Shapes and images drawn on images have HotSpot's pixels. */
public class Drawing {
    static final int SIDE = 24;
    static final int[] TYPES = {BufferedImage.TYPE_INT_RGB, BufferedImage.TYPE_INT_ARGB, BufferedImage.TYPE_INT_ARGB_PRE,
        BufferedImage.TYPE_3BYTE_BGR, BufferedImage.TYPE_4BYTE_ABGR};

    static BufferedImage sample(int type) {
        BufferedImage image = new BufferedImage(6, 4, type);
        for (int pixel = 0; pixel < 24; pixel++) image.setRGB(pixel % 6, pixel / 6, 0xff0000ff - 10 * pixel + 0x0a0300 * pixel);
        return image;
    }

    static int[] samples(BufferedImage image) {
        return image.getRaster().getPixels(0, 0, image.getWidth(), image.getHeight(), (int[]) null);
    }

    static void draw(String label, Consumer<Graphics2D> painter) {
        StringBuilder line = new StringBuilder(label);
        for (int type : TYPES) {
            BufferedImage image = new BufferedImage(SIDE, SIDE, type);
            Graphics2D graphics = image.createGraphics();
            graphics.setColor(new Color(0x20c040));
            graphics.fillRect(0, 0, SIDE, SIDE / 2);
            graphics.setColor(new Color(0xe06010));
            painter.accept(graphics);
            line.append(String.format(" %08x", Arrays.hashCode(samples(image))));
        }
        System.out.println(line);
    }

    /** These may be a step away from HotSpot's. */
    static void inexact() {
        BufferedImage grey = new BufferedImage(12, 8, BufferedImage.TYPE_BYTE_GRAY);
        Graphics2D graphics = grey.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BICUBIC);
        graphics.drawImage(sample(BufferedImage.TYPE_INT_RGB), 0, 0, 12, 8, null);
        graphics.setColor(Color.ORANGE);
        graphics.fillRect(0, 0, 4, 4);
        System.out.println("grey " + samples(grey)[0] + " " + Math.round(Arrays.stream(samples(grey)).average().getAsDouble() / 4));
    }

    public static void main(String[] args) {
        Polygon triangle = new Polygon(new int[] {2, 21, 9}, new int[] {1, 8, 22}, 3);
        BufferedImage picture = sample(BufferedImage.TYPE_INT_RGB);
        draw("rectangles", g -> { g.fillRect(3, 4, 10, 30); g.drawRect(-1, 2, 20, 18); g.clearRect(5, 5, 2, 2); });
        draw("lines", g -> { g.drawLine(0, 23, 20, 1); g.drawPolygon(triangle); g.drawOval(3, 3, 15, 12); });
        draw("fills", g -> { g.fillOval(1, 1, 14, 20); g.fill(new RoundRectangle2D.Double(12, 3, 10, 15, 4, 4)); });
        draw("polygon", g -> g.fillPolygon(triangle));
        draw("wide", g -> { g.setStroke(new BasicStroke(3)); g.draw(triangle); });
        draw("wide line", g -> { g.setStroke(new BasicStroke(3)); g.drawLine(2, 3, 20, 14); });
        draw("dashed", g -> { g.setStroke(new BasicStroke(1, 0, 0, 1, new float[] {3, 2}, 0)); g.draw(triangle); });
        draw("clipped", g -> { g.clip(triangle); g.fillRect(0, 6, 24, 10); g.drawImage(picture, 6, 2, null); });
        draw("round clip", g -> { g.clip(new Ellipse2D.Double(2, 2, 19, 17)); g.fillRect(0, 0, 24, 24); });
        draw("turned", g -> { g.rotate(0.4, 12, 12); g.fillRect(5, 5, 12, 9); });
        draw("turned outline", g -> { g.rotate(0.4, 12, 12); g.setStroke(new BasicStroke(3)); g.drawRect(5, 5, 12, 9); });
        draw("smooth", g -> { g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON); g.fill(triangle); });
        draw("smooth clip", g -> { g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON); g.clip(triangle); g.fillOval(0, 0, 16, 16); });
        draw("translucent", g -> { g.setColor(new Color(0x803060f0, true)); g.fillRect(4, 4, 15, 15); });
        draw("gradient", g -> { g.setPaint(new GradientPaint(0, 0, Color.RED, 24, 9, Color.BLUE)); g.fill(triangle); });
        draw("xor", g -> { g.setXORMode(Color.WHITE); g.fillRect(4, 4, 15, 15); });
        for (int rule = AlphaComposite.CLEAR; rule <= AlphaComposite.XOR; rule++) {
            Composite composite = AlphaComposite.getInstance(rule, 0.6f);
            draw("rule " + rule, g -> { g.setComposite(composite); g.fillRect(2, 8, 8, 8); g.drawImage(picture, 14, 10, null); });
        }
        draw("copies", g -> { for (int type : TYPES) g.drawImage(sample(type), type, 2 * type, null); });
        draw("area", g -> { g.drawImage(picture, 1, 1, null); g.copyArea(0, 0, 8, 8, 3, 2); });
        draw("scaled", g -> g.drawImage(picture, 2, 2, 18, 20, null));
        draw("part, mirrored", g -> g.drawImage(picture, 20, 2, 4, 14, 1, 1, 5, 4, null));
        draw("bilinear", g -> { g.setRenderingHint(RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR); g.drawImage(picture, 0, 0, 24, 16, null); });
        draw("image turned", g -> { g.rotate(0.5, 8, 8); g.scale(2, 2); g.drawImage(picture, 2, 2, null); });
        draw("averaged", g -> g.drawImage(picture.getScaledInstance(3, 2, Image.SCALE_SMOOTH), 1, 1, null));
        draw("operation", g -> g.drawImage(picture, new AffineTransformOp(AffineTransform.getScaleInstance(2, 3), null), 1, 1));
        draw("rescaled", g -> g.drawImage(picture, new RescaleOp(2, 3, null), 1, 1));
        inexact();
    }
}
