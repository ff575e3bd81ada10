package shop;

/** The plug-in has another class of this name. */
public class Price {
    @Override
    public String toString() {
        return "old";
    }
}
