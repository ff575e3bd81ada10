package shop;

/** Takes the place of the one in the app. */
public class Price {
    @Override
    public String toString() {
        return "patched";
    }
}
