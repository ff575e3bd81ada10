package sun.java2d.loops;

class CustomComponent_ {
    /** Leaves copying to {@link BlendingBlit}, which treats grey as the native loops do. */
    public static void register() {
        GraphicsPrimitiveMgr.register(new GraphicsPrimitive[] {new XorCopyArgbToAny()});
    }
}
