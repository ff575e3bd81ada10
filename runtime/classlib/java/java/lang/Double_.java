package java.lang;

import dalvik.run.Define;

final class Double_ {
    @Define public static final int PRECISION = 53;
}
