package sun.java2d.cmm;

import java.awt.color.CMMException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/** A conversion by lookup, in stages: curves for each channel, a matrix, and a grid. */
final class IccTable {
    private static final int OF_BYTES = 0x6d667431, OF_SHORTS = 0x6d667432, FROM_DEVICE = 0x6d414220, TO_DEVICE = 0x6d424120;

    /** If so, the range of Lab ends at 0xff00. */
    final boolean isOfShorts;

    private final ByteBuffer tag;
    private final int inputs, outputs;
    private final List<UnaryOperator<double[]>> stages = new ArrayList<>();

    IccTable(ByteBuffer tag, int inputs, int outputs, boolean takesXyz) {
        this.tag = tag;
        this.inputs = inputs;
        this.outputs = outputs;
        int type = tag.getInt(0);
        isOfShorts = type == OF_SHORTS;
        require(tag.get(8) == inputs && tag.get(9) == outputs);
        switch (type) {
            case OF_BYTES, OF_SHORTS -> readVersion2(takesXyz);
            case FROM_DEVICE, TO_DEVICE -> readVersion4(type == FROM_DEVICE);
            default -> throw new CMMException("a table of the ICC profile is of an unknown type");
        }
    }

    double[] apply(double[] colour) {
        for (UnaryOperator<double[]> stage : stages) {
            colour = stage.apply(colour);
        }
        return colour;
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new CMMException("a table of the ICC profile does not fit its colour space");
        }
    }

    private void readVersion2(boolean takesXyz) {
        if (takesXyz) {
            addMatrix(12, false);
        }
        int size = isOfShorts ? 2 : 1, side = tag.get(10) & 0xff;
        tag.position(isOfShorts ? 52 : 48);
        addSampledCurves(inputs, isOfShorts ? tag.getChar(48) : 256, size);
        require(side != 0 || inputs == outputs);
        if (side != 0) {
            addGrid(Collections.nCopies(inputs, side), size);
        }
        addSampledCurves(outputs, isOfShorts ? tag.getChar(50) : 256, size);
    }

    /** The tag has the offset of each stage, or 0, starting from the side that is not the device's. */
    private void readVersion4(boolean isFromDevice) {
        addCurves(tag.getInt(12), 3);
        if (tag.getInt(16) != 0) {
            addMatrix(tag.getInt(16), true);
        }
        addCurves(tag.getInt(20), 3);
        int grid = tag.getInt(24);
        require(grid != 0 || inputs == outputs);
        if (grid != 0) {
            List<Integer> sides = new ArrayList<>();
            while (sides.size() < inputs) {
                sides.add(tag.get(grid + sides.size()) & 0xff);
            }
            tag.position(grid + 20);
            addGrid(sides, tag.get(grid + 16) == 1 ? 1 : 2);
        }
        addCurves(tag.getInt(28), isFromDevice ? inputs : outputs);
        if (isFromDevice) {
            Collections.reverse(stages);
        }
    }

    private void addSampledCurves(int channels, int length, int size) {
        IccCurve[] curves = new IccCurve[channels];
        Arrays.setAll(curves, channel -> IccCurve.through(IccCurve.samples(tag, length, size)));
        add(curves);
    }

    private void addCurves(int offset, int channels) {
        if (offset != 0) {
            IccCurve[] curves = new IccCurve[channels];
            for (int channel = 0; channel < channels; channel++) {
                ByteBuffer curve = tag.slice(offset, tag.limit() - offset);
                curves[channel] = IccCurve.read(curve);
                offset += curve.position() + 3 & -4;
            }
            add(curves);
        }
    }

    private void add(IccCurve[] curves) {
        stages.add(colour -> IccDevice.map(colour, (value, channel) -> curves[channel].at(value)));
    }

    private void addMatrix(int offset, boolean hasConstants) {
        double[] matrix = new double[12];
        Arrays.setAll(matrix, index -> index < 9 || hasConstants ? IccFile.fixed(tag, offset + 4 * index) : 0);
        stages.add(colour -> IccDevice.map(IccDevice.times(matrix, colour), (value, row) -> IccCurve.clamp(value + matrix[9 + row])));
    }

    private void addGrid(List<Integer> sides, int size) {
        require(Collections.min(sides) >= 2);
        double[] nodes = IccCurve.samples(tag, (long) sides.stream().mapToDouble(side -> side).reduce(outputs, (a, b) -> a * b), size);
        stages.add(colour -> interpolate(nodes, sides, colour));
    }

    /** Weighs each corner of the cell that the colour is in. */
    private double[] interpolate(double[] nodes, List<Integer> sides, double[] colour) {
        double[] result = new double[outputs];
        for (int corner = 0; corner < 1 << inputs; corner++) {
            double weight = 1;
            int node = 0;
            for (int channel = 0; channel < inputs; channel++) {
                int side = sides.get(channel), isAbove = corner >> channel & 1;
                double place = IccCurve.clamp(colour[channel]) * (side - 1);
                int below = Math.min((int) place, side - 2);
                weight *= isAbove == 1 ? place - below : 1 - (place - below);
                node = node * side + below + isAbove;
            }
            for (int channel = 0; channel < outputs; channel++) {
                result[channel] += weight * nodes[node * outputs + channel];
            }
        }
        return result;
    }
}
