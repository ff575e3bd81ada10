package android.animation;

/** Blends colours in linear light. */
public class ArgbEvaluator implements TypeEvaluator<Object> {
    private static final double GAMMA = 2.2;

    @Override
    public Object evaluate(float fraction, Object start, Object end) {
        int color = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            double gamma = shift == 24 ? 1 : GAMMA;
            float from = (float) Math.pow(((Integer) start >> shift & 0xff) / 255f, gamma);
            float to = (float) Math.pow(((Integer) end >> shift & 0xff) / 255f, gamma);
            color |= Math.round((float) Math.pow(from + fraction * (to - from), 1 / gamma) * 255) << shift;
        }
        return color;
    }
}
