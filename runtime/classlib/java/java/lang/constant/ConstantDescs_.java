package java.lang.constant;

import static java.lang.constant.ConstantDescs.*;

import dalvik.run.Define;
import dalvik.run.KeepInitializer;

@KeepInitializer
final class ConstantDescs_ {
    @Define public static final String INIT_NAME = "<init>";
    @Define public static final String CLASS_INIT_NAME = "<clinit>";
    @Define public static final MethodTypeDesc MTD_void = MethodTypeDesc.of(CD_void);
    @Define public static final DirectMethodHandleDesc BSM_CLASS_DATA = ofConstantBootstrap(CD_MethodHandles, "classData", CD_Object);
    @Define public static final DirectMethodHandleDesc BSM_CLASS_DATA_AT = ofConstantBootstrap(CD_MethodHandles, "classDataAt", CD_Object, CD_int);
}
