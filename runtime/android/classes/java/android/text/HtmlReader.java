package android.text;

import android.graphics.Color;
import android.text.style.AlignmentSpan;
import android.text.style.BackgroundColorSpan;
import android.text.style.BulletSpan;
import android.text.style.ForegroundColorSpan;
import android.text.style.ParagraphStyle;
import android.text.style.QuoteSpan;
import android.text.style.RelativeSizeSpan;
import android.text.style.StrikethroughSpan;
import android.text.style.StyleSpan;
import android.text.style.SubscriptSpan;
import android.text.style.SuperscriptSpan;
import android.text.style.TypefaceSpan;
import android.text.style.URLSpan;
import android.text.style.UnderlineSpan;
import dalvik.run.Missing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes styled text of HTML's tags. */
final class HtmlReader implements HtmlTags.Listener {
    private static final float[] HEADING_SIZES = {1.5f, 1.4f, 1.3f, 1.2f, 1.1f, 1f};
    private static final Map<String, Integer> CSS_COLORS =
            Map.of("darkgray", 0xa9a9a9, "gray", 0x808080, "lightgray", 0xd3d3d3, "green", 0x008000);
    private static final Map<String, Layout$Alignment> ALIGNMENTS = Map.of(
            "start", Layout$Alignment.ALIGN_NORMAL, "center", Layout$Alignment.ALIGN_CENTER, "end",
                    Layout$Alignment.ALIGN_OPPOSITE);
    private static final int BOLD = 1;
    private static final int ITALIC = 2;

    /** An open tag. Its paragraph's spans take in the newlines that end it, and the others do not. */
    private record Element(int start, int newlines, List<Object> spans, List<Object> paragraphSpans, boolean isKnown) {}

    private final SpannableStringBuilder text = new SpannableStringBuilder();
    private final Deque<Element> open = new ArrayDeque<>();
    private final int flags;
    private final Html.TagHandler handler;

    private HtmlReader(int flags, Html.TagHandler handler) {
        this.flags = flags;
        this.handler = handler;
    }

    static Spanned read(String html, int flags, Html.TagHandler handler) {
        HtmlReader reader = new HtmlReader(flags, handler);
        HtmlTags.parse(html, reader);
        SpannableStringBuilder text = reader.text;
        for (ParagraphStyle span : text.getSpans(0, text.length(), ParagraphStyle.class)) {
            int start = text.getSpanStart(span);
            int end = text.getSpanEnd(span);
            end -= end >= 2 && text.charAt(end - 1) == '\n' && text.charAt(end - 2) == '\n' ? 1 : 0;
            if (start == end) {
                text.removeSpan(span);
            } else {
                text.setSpan(span, start, end, Spanned.SPAN_PARAGRAPH);
            }
        }
        return text;
    }

    @Override
    public void text(String added) {
        String collapsed = added.replaceAll("[ \n]+", " ");
        boolean followsSpace = text.length() == 0 || " \n".indexOf(text.charAt(text.length() - 1)) >= 0;
        text.append(followsSpace && collapsed.startsWith(" ") ? collapsed.substring(1) : collapsed);
    }

    private void endLine(int newlines) {
        int present = 0;
        while (present < text.length() && text.charAt(text.length() - 1 - present) == '\n') {
            present++;
        }
        text.append("\n".repeat(text.length() == 0 ? 0 : Math.max(newlines - present, 0)));
    }

    @Override
    public void start(String tag, Map<String, String> attributes) {
        int separator = switch (tag) {
            case "p" -> Html.FROM_HTML_SEPARATOR_LINE_BREAK_PARAGRAPH;
            case "ul" -> Html.FROM_HTML_SEPARATOR_LINE_BREAK_LIST;
            case "li" -> Html.FROM_HTML_SEPARATOR_LINE_BREAK_LIST_ITEM;
            case "div" -> Html.FROM_HTML_SEPARATOR_LINE_BREAK_DIV;
            case "blockquote" -> Html.FROM_HTML_SEPARATOR_LINE_BREAK_BLOCKQUOTE;
            default -> tag.matches("h[1-6]") ? Html.FROM_HTML_SEPARATOR_LINE_BREAK_HEADING : 0;
        };
        int newlines = separator == 0 ? 0 : (flags & separator) != 0 ? 1 : 2;
        endLine(newlines);
        List<Object> spans = spansOf(tag, attributes);
        List<Object> paragraphSpans = new ArrayList<>();
        Layout$Alignment alignment = ALIGNMENTS.get(css(attributes, "text-align").toLowerCase(Locale.ROOT));
        if (newlines > 0 && alignment != null) {
            paragraphSpans.add(new AlignmentSpan.Standard(alignment));
        }
        paragraphSpans.add(tag.equals("li") ? new BulletSpan() : tag.equals("blockquote") ? new QuoteSpan() : null);
        open.push(new Element(text.length(), newlines, spans == null ? List.of() : spans, paragraphSpans,
                spans != null));
        if (spans == null && handler != null) {
            handler.handleTag(true, tag, text, null);
        }
    }

    @Override
    public void end(String tag) {
        Element element = open.pop();
        if (tag.equals("img")) {
            Missing.note("android.text.style.ImageSpan");
        }
        text.append(tag.equals("br") ? "\n" : tag.equals("img") ? "\ufffc" : "");
        cover(element.start, element.spans);
        endLine(element.newlines);
        cover(element.start, element.paragraphSpans);
        if (!element.isKnown && handler != null) {
            handler.handleTag(false, tag, text, null);
        }
    }

    private void cover(int start, List<Object> spans) {
        for (Object span : spans) {
            if (span != null && start < text.length()) {
                text.setSpan(span, start, text.length(), Spanned.SPAN_EXCLUSIVE_EXCLUSIVE);
            }
        }
    }

    /** Null for a tag that is not known. The list may hold nulls. */
    private List<Object> spansOf(String tag, Map<String, String> attributes) {
        String face = attributes.getOrDefault("face", "");
        return switch (tag) {
            case "br", "img", "ul", "div", "blockquote" -> List.of();
            case "b", "strong" -> List.of(new StyleSpan(BOLD, 0));
            case "i", "em", "cite", "dfn" -> List.of(new StyleSpan(ITALIC));
            case "big" -> List.of(new RelativeSizeSpan(1.25f));
            case "small" -> List.of(new RelativeSizeSpan(0.8f));
            case "tt" -> List.of(new TypefaceSpan("monospace"));
            case "u" -> List.of(new UnderlineSpan());
            case "del", "s", "strike" -> List.of(new StrikethroughSpan());
            case "sup" -> List.of(new SuperscriptSpan());
            case "sub" -> List.of(new SubscriptSpan());
            case "a" -> attributes.containsKey("href") ? List.of(new URLSpan(attributes.get("href"))) : List.of();
            case "h1", "h2", "h3", "h4", "h5", "h6" ->
                    List.of(new RelativeSizeSpan(HEADING_SIZES[tag.charAt(1) - '1']), new StyleSpan(BOLD, 0));
            case "font" -> Arrays.asList(face.isEmpty() ? null : new TypefaceSpan(face),
                    colored(attributes.getOrDefault("color", ""), ForegroundColorSpan::new));
            case "p", "li", "span" -> Arrays.asList(
                    css(attributes, "text-decoration").equalsIgnoreCase("line-through")
                            ? new StrikethroughSpan() : null,
                    colored(css(attributes, "background(?:-color)?"), BackgroundColorSpan::new),
                    colored(css(attributes, "color"), ForegroundColorSpan::new));
            default -> null;
        };
    }

    private static String css(Map<String, String> attributes, String property) {
        Matcher value = Pattern.compile("(?<!\\S)" + property + "\\s*:\\s*(\\S*)\\b")
                .matcher(attributes.getOrDefault("style", ""));
        return value.find() ? value.group(1) : "";
    }

    /** Null if it is no colour. So is white by its name, as on Android, where -1 stands for both. */
    private Object colored(String name, IntFunction<Object> span) {
        String lower = name.toLowerCase(Locale.ROOT).replace("grey", "gray");
        try {
            boolean isCss = (flags & Html.FROM_HTML_OPTION_USE_CSS_COLORS) != 0 && CSS_COLORS.containsKey(lower);
            int color = isCss ? CSS_COLORS.get(lower) : lower.matches("[a-z].*")
                    ? Color.parseColor(name) : Integer.decode(name);
            return color == -1 ? null : span.apply(color | Color.BLACK);
        } catch (IllegalArgumentException unknown) {
            return null;
        }
    }
}
