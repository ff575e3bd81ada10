package android.text;

public class AndroidCharacter {
    /** Each is followed by its mirror image. */
    private static final String PAIRS = "()<>[]{}«»‹›⁅⁆⁽⁾₍₎∈∋∉∌∊∍≤≥≦≧≪≫≮≯≰≱≺≻⊂⊃⊄⊅⊆⊇⊈⊉⊏⊐⊑⊒⊢⊣⌈⌉⌊⌋"
            + "❨❩❪❫❬❭❮❯❰❱❲❳❴❵⟦⟧⟨⟩⟪⟫〈〉《》「」『』【】〔〕〖〗〘〙〚〛﹙﹚﹛﹜﹝﹞﹤﹥（）＜＞［］｛｝｟｠｢｣";

    public static char getMirror(char unit) {
        int at = PAIRS.indexOf(unit);
        return at < 0 ? unit : PAIRS.charAt(at ^ 1);
    }

    public static boolean mirror(char[] text, int start, int count) {
        boolean hasChanged = false;
        for (int i = start; i < start + count; i++) {
            hasChanged |= getMirror(text[i]) != text[i];
            text[i] = getMirror(text[i]);
        }
        return hasChanged;
    }
}
