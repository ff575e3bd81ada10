package sun.java2d.cmm;

import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Takes colours from the first of some devices, through the others, to the last. */
final class IccTransform implements ColorTransform {
    final List<IccDevice> devices;

    private Function<double[], double[]> conversion = Function.identity();

    IccTransform(List<IccDevice> devices) {
        this.devices = devices;
        for (int step = 1; step < devices.size(); step++) {
            conversion = conversion.andThen(devices.get(step - 1).toXyz()).andThen(devices.get(step).fromXyz());
        }
    }

    @Override
    public int getNumInComponents() {
        return devices.get(0).channels;
    }

    @Override
    public int getNumOutComponents() {
        return devices.get(devices.size() - 1).channels;
    }

    @Override
    public short[] colorConvert(short[] source, short[] target) {
        double[] fractions = new double[source.length];
        Arrays.setAll(fractions, at -> (source[at] & 0xffff) / 65535.0);
        double[] converted = convertAll(fractions);
        short[] result = target != null ? target : new short[converted.length];
        for (int at = 0; at < converted.length; at++) {
            result[at] = (short) Math.round(converted[at] * 65535);
        }
        return result;
    }

    @Override
    public byte[] colorConvert(byte[] source, byte[] target) {
        double[] fractions = new double[source.length];
        Arrays.setAll(fractions, at -> (source[at] & 0xff) / 255.0);
        double[] converted = convertAll(fractions);
        byte[] result = target != null ? target : new byte[converted.length];
        for (int at = 0; at < converted.length; at++) {
            result[at] = (byte) Math.round(converted[at] * 255);
        }
        return result;
    }

    private double[] convertAll(double[] colours) {
        int inputs = getNumInComponents(), outputs = getNumOutComponents(), count = colours.length / inputs;
        double[] result = new double[count * outputs];
        for (int colour = 0; colour < count; colour++) {
            double[] converted = conversion.apply(Arrays.copyOfRange(colours, colour * inputs, (colour + 1) * inputs));
            System.arraycopy(converted, 0, result, colour * outputs, outputs);
        }
        return result;
    }

    @Override
    public void colorConvert(BufferedImage source, BufferedImage target) {
        ColorModel from = source.getColorModel(), to = target.getColorModel();
        ColorSpace fromSpace = from.getColorSpace(), toSpace = to.getColorSpace();
        double[] colour = new double[getNumInComponents()];
        float[] read = new float[from.getNumComponents()], written = new float[getNumOutComponents() + 1];
        for (int y = 0; y < source.getHeight(); y++) {
            for (int x = 0; x < source.getWidth(); x++) {
                from.getNormalizedComponents(source.getRaster().getDataElements(x, y, null), read, 0);
                Arrays.setAll(colour, at -> (read[at] - fromSpace.getMinValue(at)) / (fromSpace.getMaxValue(at) - fromSpace.getMinValue(at)));
                double[] converted = conversion.apply(colour);
                for (int at = 0; at < converted.length; at++) {
                    written[at] = (float) (toSpace.getMinValue(at) + converted[at] * (toSpace.getMaxValue(at) - toSpace.getMinValue(at)));
                }
                written[converted.length] = from.hasAlpha() ? read[colour.length] : 1;
                target.getRaster().setDataElements(x, y, to.getDataElements(written, 0, null));
            }
        }
    }

    @Override
    public void colorConvert(Raster source, WritableRaster target) {
        colorConvert(source, target, null, null, null, null);
    }

    /** The ranges are for rasters of floating-point numbers. Integers take up all their bits. */
    @Override
    public void colorConvert(Raster source, WritableRaster target, float[] sourceLeast, float[] sourceMost, float[] least, float[] most) {
        Range from = new Range(source, sourceLeast, sourceMost), to = new Range(target, least, most);
        int width = source.getWidth();
        for (int y = 0; y < source.getHeight(); y++) {
            double[] row = source.getPixels(source.getMinX(), source.getMinY() + y, width, 1, (double[]) null);
            Arrays.setAll(row, at -> from.fraction(row[at], at % source.getNumBands()));
            double[] converted = convertAll(row);
            Arrays.setAll(converted, at -> to.sample(converted[at], at % target.getNumBands()));
            target.setPixels(target.getMinX(), target.getMinY() + y, width, 1, converted);
        }
    }

    private static final class Range {
        private final boolean isWhole;
        private final double[] least, span;

        Range(Raster raster, float[] floatLeast, float[] floatMost) {
            int type = raster.getTransferType();
            isWhole = type != DataBuffer.TYPE_FLOAT && type != DataBuffer.TYPE_DOUBLE;
            Arrays.setAll(least = new double[raster.getNumBands()], band -> isWhole ? 0 : floatLeast[band]);
            Arrays.setAll(span = new double[least.length], band -> !isWhole ? floatMost[band] - floatLeast[band]
                    : type == DataBuffer.TYPE_SHORT ? Short.MAX_VALUE : (1L << raster.getSampleModel().getSampleSize(band)) - 1);
        }

        double fraction(double sample, int band) {
            return (sample - least[band]) / span[band];
        }

        double sample(double fraction, int band) {
            return isWhole ? Math.round(fraction * span[band]) : least[band] + fraction * span[band];
        }
    }
}
