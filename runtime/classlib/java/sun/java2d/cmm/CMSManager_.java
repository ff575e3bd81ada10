package sun.java2d.cmm;

class CMSManager_ {
    public static PCMM getModule() {
        return IccColours.INSTANCE;
    }
}
