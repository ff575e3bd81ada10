package android.content.res;

/** Only the way to the assets: the table of resources is not read. */
public class Resources {
    public AssetManager getAssets() {
        return new AssetManager();
    }
}
