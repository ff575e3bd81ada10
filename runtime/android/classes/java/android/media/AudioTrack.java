package android.media;

/** Only the range of volumes, which obfuscators use to hide constants. Nothing is played. */
public class AudioTrack {
    protected AudioTrack() {}

    public static float getMinVolume() {
        return 0;
    }

    public static float getMaxVolume() {
        return 1;
    }
}
