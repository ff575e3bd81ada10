package java.lang;

import dalvik.run.Define;

final class StrictMath_ {
    @Define public static final double TAU = Math_.TAU;

    public static int ceilDiv(int x, int y) {
        return Math_.ceilDiv(x, y);
    }

    public static int ceilMod(int x, int y) {
        return Math_.ceilMod(x, y);
    }

    public static int divideExact(int x, int y) {
        return Math_.divideExact(x, y);
    }

    public static int floorDivExact(int x, int y) {
        return Math_.floorDivExact(x, y);
    }

    public static int ceilDivExact(int x, int y) {
        return Math_.ceilDivExact(x, y);
    }

    public static long ceilDiv(long x, long y) {
        return Math_.ceilDiv(x, y);
    }

    public static long ceilMod(long x, long y) {
        return Math_.ceilMod(x, y);
    }

    public static long divideExact(long x, long y) {
        return Math_.divideExact(x, y);
    }

    public static long floorDivExact(long x, long y) {
        return Math_.floorDivExact(x, y);
    }

    public static long ceilDivExact(long x, long y) {
        return Math_.ceilDivExact(x, y);
    }

    public static long ceilDiv(long x, int y) {
        return Math_.ceilDiv(x, y);
    }

    public static int ceilMod(long x, int y) {
        return Math_.ceilMod(x, y);
    }

    public static long unsignedMultiplyHigh(long x, long y) {
        return Math_.unsignedMultiplyHigh(x, y);
    }

    public static int clamp(long value, int min, int max) {
        return Math_.clamp(value, min, max);
    }

    public static long clamp(long value, long min, long max) {
        return Math_.clamp(value, min, max);
    }

    public static float clamp(float value, float min, float max) {
        return Math_.clamp(value, min, max);
    }

    public static double clamp(double value, double min, double max) {
        return Math_.clamp(value, min, max);
    }
}
