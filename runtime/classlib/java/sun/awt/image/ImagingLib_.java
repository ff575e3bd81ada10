package sun.awt.image;

import dalvik.run.NativeEngines;
import java.awt.AlphaComposite;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.AffineTransformOp;
import java.awt.image.BufferedImage;
import java.awt.image.BufferedImageOp;
import java.awt.image.ConvolveOp;
import java.awt.image.Raster;
import java.awt.image.RasterOp;
import java.awt.image.WritableRaster;

/** Null makes an operation use its own Java code, which all but two have. */
class ImagingLib_ {
    public static BufferedImage filter(BufferedImageOp operation, BufferedImage source, BufferedImage target) {
        if (!(operation instanceof AffineTransformOp transform)) {
            requireJavaCode(operation);
            return null;
        }
        Graphics2D graphics = target.createGraphics();
        graphics.setComposite(AlphaComposite.Src);
        graphics.setRenderingHint(RenderingHints.KEY_INTERPOLATION, switch (transform.getInterpolationType()) {
            case AffineTransformOp.TYPE_BILINEAR -> RenderingHints.VALUE_INTERPOLATION_BILINEAR;
            case AffineTransformOp.TYPE_BICUBIC -> RenderingHints.VALUE_INTERPOLATION_BICUBIC;
            default -> RenderingHints.VALUE_INTERPOLATION_NEAREST_NEIGHBOR;
        });
        graphics.drawImage(source, transform.getTransform(), null);
        return target;
    }

    public static WritableRaster filter(RasterOp operation, Raster source, WritableRaster target) {
        requireJavaCode(operation);
        return null;
    }

    private static void requireJavaCode(Object operation) {
        if (operation instanceof AffineTransformOp || operation instanceof ConvolveOp) {
            NativeEngines.requireBuiltIn("mlib_image");
        }
    }
}
