package android.text;

import org.xml.sax.XMLReader;

public class Html {
    public static final int TO_HTML_PARAGRAPH_LINES_CONSECUTIVE = 0x0;
    public static final int TO_HTML_PARAGRAPH_LINES_INDIVIDUAL = 0x1;
    public static final int FROM_HTML_SEPARATOR_LINE_BREAK_PARAGRAPH = 0x1;
    public static final int FROM_HTML_SEPARATOR_LINE_BREAK_HEADING = 0x2;
    public static final int FROM_HTML_SEPARATOR_LINE_BREAK_LIST_ITEM = 0x4;
    public static final int FROM_HTML_SEPARATOR_LINE_BREAK_LIST = 0x8;
    public static final int FROM_HTML_SEPARATOR_LINE_BREAK_DIV = 0x10;
    public static final int FROM_HTML_SEPARATOR_LINE_BREAK_BLOCKQUOTE = 0x20;
    public static final int FROM_HTML_OPTION_USE_CSS_COLORS = 0x100;
    public static final int FROM_HTML_MODE_LEGACY = 0x0;
    public static final int FROM_HTML_MODE_COMPACT = 0x3f;

    /** It is never asked, as there are no drawables. An image is U+FFFC with no span. */
    public interface ImageGetter {}

    public interface TagHandler {
        /** The reader is null. */
        void handleTag(boolean isOpening, String tag, Editable output, XMLReader reader);
    }

    private Html() {}

    public static Spanned fromHtml(String source) {
        return fromHtml(source, FROM_HTML_MODE_LEGACY);
    }

    public static Spanned fromHtml(String source, int flags) {
        return fromHtml(source, flags, null, null);
    }

    public static Spanned fromHtml(String source, ImageGetter images, TagHandler tags) {
        return fromHtml(source, FROM_HTML_MODE_LEGACY, images, tags);
    }

    public static Spanned fromHtml(String source, int flags, ImageGetter images, TagHandler tags) {
        return HtmlReader.read(source, flags, tags);
    }

    public static String toHtml(Spanned text) {
        return toHtml(text, TO_HTML_PARAGRAPH_LINES_CONSECUTIVE);
    }

    public static String toHtml(Spanned text, int option) {
        return HtmlWriter.write(text, (option & TO_HTML_PARAGRAPH_LINES_INDIVIDUAL) != 0);
    }

    public static String escapeHtml(CharSequence text) {
        return HtmlWriter.escape(text);
    }
}
