package sun.java2d.cmm;

import java.awt.color.CMMException;
import java.awt.color.ICC_Profile;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Converts between a profile's own channels, each from 0 to 1, and XYZ. */
final class IccDevice {
    private static final double[] WHITE = {0.9642, 1, 0.8249};
    private static final double LARGEST_XYZ = 65535 / 32768.0;
    private static final int[] COLORANTS = {ICC_Profile.icSigRedColorantTag, ICC_Profile.icSigGreenColorantTag, ICC_Profile.icSigBlueColorantTag};
    private static final int[] CURVES = {ICC_Profile.icSigRedTRCTag, ICC_Profile.icSigGreenTRCTag, ICC_Profile.icSigBlueTRCTag};

    final int channels;

    private final IccFile file;
    private final int intent;
    private final boolean isXyz, connectsByLab;

    IccDevice(IccFile file, int channels, int intent) {
        this.file = file;
        this.channels = channels;
        this.intent = intent == ICC_Profile.icAbsoluteColorimetric ? ICC_Profile.icRelativeColorimetric : Math.max(0, intent);
        isXyz = file.word(ICC_Profile.icHdrColorSpace) == ICC_Profile.icSigXYZData;
        connectsByLab = file.word(ICC_Profile.icHdrPcs) == ICC_Profile.icSigLabData;
    }

    UnaryOperator<double[]> toXyz() {
        return checked(() -> {
            IccTable table = table(ICC_Profile.icSigAToB0Tag, channels, 3, isXyz);
            if (table != null) {
                return colour -> decode(table.apply(colour), table.isOfShorts);
            } else if (channels == 1) {
                IccCurve curve = IccCurve.read(file.tag(ICC_Profile.icSigGrayTRCTag));
                return grey -> map(WHITE, (white, axis) -> white * (connectsByLab ? fromLightness((100 * curve.at(grey[0]) + 16) / 116) : curve.at(grey[0])));
            }
            IccCurve[] curves = curves();
            double[] matrix = colorants();
            return colour -> times(matrix, map(colour, (value, channel) -> curves[channel].at(value)));
        });
    }

    UnaryOperator<double[]> fromXyz() {
        return checked(() -> {
            IccTable table = table(ICC_Profile.icSigBToA0Tag, 3, channels, !connectsByLab);
            if (table != null) {
                return xyz -> table.apply(encode(xyz, table.isOfShorts));
            } else if (channels == 1) {
                IccCurve curve = IccCurve.read(file.tag(ICC_Profile.icSigGrayTRCTag));
                return xyz -> new double[] {curve.inverseAt(connectsByLab ? (116 * toLightness(xyz[1]) - 16) / 100 : xyz[1])};
            }
            IccCurve[] curves = curves();
            double[] matrix = inverse(colorants());
            return xyz -> map(times(matrix, xyz), (value, channel) -> curves[channel].inverseAt(value));
        });
    }

    private static UnaryOperator<double[]> checked(Supplier<UnaryOperator<double[]>> read) {
        try {
            return read.get();
        } catch (IndexOutOfBoundsException | IllegalArgumentException cutShort) {
            throw new CMMException("a tag of the ICC profile is cut short");
        }
    }

    /** The one for the intent, or else the first; null if there is neither. */
    private IccTable table(int first, int inputs, int outputs, boolean takesXyz) {
        int signature = file.has(first + intent) ? first + intent : first;
        return file.has(signature) ? new IccTable(file.tag(signature), inputs, outputs, takesXyz) : null;
    }

    private IccCurve[] curves() {
        if (channels != CURVES.length) {
            throw new CMMException("the ICC profile has no table for this conversion");
        }
        return Arrays.stream(CURVES).mapToObj(file::tag).map(IccCurve::read).toArray(IccCurve[]::new);
    }

    private double[] colorants() {
        return map(new double[9], (zero, index) -> IccFile.fixed(file.tag(COLORANTS[index % 3]), 8 + 4 * (index / 3)));
    }

    /** From the fractions in which a table gives XYZ or Lab. */
    private double[] decode(double[] fractions, boolean isOfShorts) {
        if (!connectsByLab) {
            return map(fractions, (value, axis) -> value * LARGEST_XYZ);
        }
        double scale = isOfShorts ? 65535 / 65280.0 : 1, y = (100 * scale * fractions[0] + 16) / 116;
        double[] roots = {y + (255 * scale * fractions[1] - 128) / 500, y, y - (255 * scale * fractions[2] - 128) / 200};
        return map(roots, (root, axis) -> WHITE[axis] * fromLightness(root));
    }

    private double[] encode(double[] xyz, boolean isOfShorts) {
        if (!connectsByLab) {
            return map(xyz, (value, axis) -> value / LARGEST_XYZ);
        }
        double[] roots = map(xyz, (value, axis) -> toLightness(value / WHITE[axis]));
        double[] lab = {(116 * roots[1] - 16) / 100, (500 * (roots[0] - roots[1]) + 128) / 255, (200 * (roots[1] - roots[2]) + 128) / 255};
        return isOfShorts ? map(lab, (value, axis) -> value * 65280 / 65535) : lab;
    }

    private static double toLightness(double ratio) {
        return ratio > 216 / 24389.0 ? Math.cbrt(ratio) : ratio * 841 / 108 + 4 / 29.0;
    }

    private static double fromLightness(double root) {
        return root > 6 / 29.0 ? root * root * root : (root - 4 / 29.0) * 108 / 841;
    }

    interface ByChannel {
        double of(double value, int channel);
    }

    static double[] map(double[] values, ByChannel function) {
        double[] result = new double[values.length];
        Arrays.setAll(result, channel -> function.of(values[channel], channel));
        return result;
    }

    static double[] times(double[] matrix, double[] vector) {
        return map(vector, (value, row) -> matrix[3 * row] * vector[0] + matrix[3 * row + 1] * vector[1] + matrix[3 * row + 2] * vector[2]);
    }

    private static double[] inverse(double[] matrix) {
        double[] adjugate = map(matrix, (value, index) -> {
            int row = 3 * ((index + 1) % 3), nextRow = 3 * ((index + 2) % 3), column = (index / 3 + 1) % 3, nextColumn = (index / 3 + 2) % 3;
            return matrix[row + column] * matrix[nextRow + nextColumn] - matrix[row + nextColumn] * matrix[nextRow + column];
        });
        double determinant = matrix[0] * adjugate[0] + matrix[1] * adjugate[3] + matrix[2] * adjugate[6];
        return map(adjugate, (value, index) -> value / determinant);
    }
}
