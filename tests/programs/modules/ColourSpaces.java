// options: -Djava.awt.headless=true
// skip: gc

import java.awt.color.*;
import java.awt.image.*;
import java.util.*;

/** Conversions between the JDK's colour profiles, to two places, and the bytes of a profile. */
public class ColourSpaces {
    static String rounded(float[] values) {
        StringBuilder text = new StringBuilder();
        for (float value : values) text.append(String.format(" %.2f", value));
        return text.toString();
    }

    public static void main(String[] args) {
        float[] orange = {0.9f, 0.5f, 0.2f};
        for (int kind : new int[] {ColorSpace.CS_sRGB, ColorSpace.CS_LINEAR_RGB, ColorSpace.CS_GRAY, ColorSpace.CS_CIEXYZ}) {
            ColorSpace space = ColorSpace.getInstance(kind);
            float[] own = space.fromRGB(orange);
            System.out.println(kind + rounded(own) + ";" + rounded(space.toCIEXYZ(own)) + ";" + rounded(space.toRGB(own)));
        }
        ColorSpace byTables = ColorSpace.getInstance(ColorSpace.CS_PYCC);
        System.out.printf("%.1f %.1f%n", byTables.fromRGB(orange)[2], byTables.toRGB(byTables.fromRGB(orange))[0]);
        BufferedImage image = new BufferedImage(3, 1, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, 3, 1, new int[] {0xffff0000, 0x8000ff00, 0xffffffff}, 0, 3);
        BufferedImage grey = new ColorConvertOp(ColorSpace.getInstance(ColorSpace.CS_GRAY), null).filter(image, null);
        System.out.println(Arrays.toString(grey.getRaster().getPixels(0, 0, 3, 1, (int[]) null)));

        byte[] bytes = ICC_Profile.getInstance(ColorSpace.CS_sRGB).getData();
        ICC_ProfileRGB copy = (ICC_ProfileRGB) ICC_Profile.getInstance(bytes);
        System.out.println(copy.getMajorVersion() + rounded(copy.getMatrix()[0]) + rounded(copy.getMediaWhitePoint()));
        byte[] square = {'c', 'u', 'r', 'v', 0, 0, 0, 0, 0, 0, 0, 1, 2, 0};
        for (int tag : new int[] {ICC_Profile.icSigRedTRCTag, ICC_Profile.icSigGreenTRCTag, ICC_Profile.icSigBlueTRCTag}) copy.setData(tag, square);
        ICC_ProfileRGB reread = (ICC_ProfileRGB) ICC_Profile.getInstance(copy.getData());
        System.out.println(reread.getGamma(0) + rounded(new ICC_ColorSpace(reread).toRGB(orange)));
        try {
            ICC_Profile.getInstance(Arrays.copyOf(bytes, 100));
        } catch (IllegalArgumentException expected) {
            System.out.println("cut short");
        }
    }
}
