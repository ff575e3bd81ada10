package java.math;

import dalvik.run.Define;
import dalvik.run.KeepInitializer;

@KeepInitializer
class BigDecimal_ {
    @Define public static final BigDecimal TWO = BigDecimal.valueOf(2);
}
