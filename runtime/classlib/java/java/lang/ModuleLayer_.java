package java.lang;

final class ModuleLayer_ {
    public static ModuleLayer boot() {
        return ModuleLayer.empty();
    }
}
