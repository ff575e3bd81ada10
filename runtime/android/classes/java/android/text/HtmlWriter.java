package android.text;

import android.os.SystemProperties;
import android.text.style.AbsoluteSizeSpan;
import android.text.style.AlignmentSpan;
import android.text.style.BackgroundColorSpan;
import android.text.style.BulletSpan;
import android.text.style.CharacterStyle;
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
import java.util.List;

/** Writes styled text as HTML. */
final class HtmlWriter {
    private static final String NO_MARGINS = "margin-top:0; margin-bottom:0;";

    private interface Stretch<T> {
        void write(int start, int end, T[] spans);
    }

    private final StringBuilder out = new StringBuilder();
    private final Spanned text;

    private HtmlWriter(Spanned text) {
        this.text = text;
    }

    static String write(Spanned text, boolean isParagraphPerLine) {
        HtmlWriter writer = new HtmlWriter(text);
        if (isParagraphPerLine) {
            writer.quotes(0, text.length(), true);
        } else {
            writer.each(0, text.length(), ParagraphStyle.class, writer::division);
        }
        return writer.out.toString();
    }

    static String escape(CharSequence text) {
        StringBuilder out = new StringBuilder();
        int[] points = text.codePoints().toArray();
        for (int i = 0; i < points.length; i++) {
            switch (points[i]) {
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '&' -> out.append("&amp;");
                case ' ' -> out.append(i + 1 < points.length && points[i + 1] == ' ' ? "&nbsp;" : " ");
                default -> out.append(Character.getType(points[i]) == Character.SURROGATE ? ""
                        : points[i] < ' ' || points[i] > '~' ? "&#" + points[i] + ";" : Character.toString(points[i]));
            }
        }
        return out.toString();
    }

    /** Goes through the stretches in which no span of that kind starts or ends. */
    private <T> void each(int start, int end, Class<T> kind, Stretch<T> stretch) {
        for (int at = start, next; at < end; at = next) {
            next = text.nextSpanTransition(at, end, kind);
            stretch.write(at, next, text.getSpans(at, next, kind));
        }
    }

    private void division(int start, int end, ParagraphStyle[] spans) {
        String attributes = "";
        for (ParagraphStyle span : spans) {
            if (span instanceof AlignmentSpan aligned) {
                attributes = "align=\"" + name(aligned, "left", "right") + "\" " + attributes;
            }
        }
        out.append(attributes.isEmpty() ? "" : "<div " + attributes + " >");
        quotes(start, end, false);
        out.append(attributes.isEmpty() ? "" : "</div>");
    }

    private static String name(AlignmentSpan span, String normal, String opposite) {
        return List.of(normal, opposite, "center").get(span.getAlignment().ordinal());
    }

    private void quotes(int from, int to, boolean isParagraphPerLine) {
        each(from, to, QuoteSpan.class, (start, end, spans) -> {
            out.append("<blockquote>".repeat(spans.length));
            if (isParagraphPerLine) {
                lines(start, end);
            } else {
                paragraphs(start, end);
            }
            out.append("</blockquote>\n".repeat(spans.length));
        });
    }

    private String direction(int start, int end) {
        return TextDirectionHeuristics.FIRSTSTRONG_LTR.isRtl(text, start, end - start)
                ? " dir=\"rtl\"" : " dir=\"ltr\"";
    }

    private int endOfLine(int start, int limit) {
        int newline = TextUtils.indexOf(text, '\n', start, limit);
        return newline < 0 ? limit : newline;
    }

    private void paragraphs(int start, int end) {
        String opening = "<p" + direction(start, end) + ">";
        out.append(opening);
        for (int at = start; at < end; ) {
            int lineEnd = endOfLine(at, end);
            characters(at, lineEnd);
            at = lineEnd;
            while (at < end && text.charAt(at) == '\n') {
                at++;
            }
            int newlines = at - lineEnd;
            out.append(newlines == 1
                    ? "<br>\n" : "<br>".repeat(Math.max(newlines - 2, 0)) + (at < end ? "</p>\n" + opening : ""));
        }
        out.append("</p>\n");
    }

    private <T> T lastOfParagraph(int start, int end, Class<T> kind) {
        T last = null;
        for (T span : text.getSpans(start, end, kind)) {
            last = (text.getSpanFlags(span) & Spanned.SPAN_PARAGRAPH) == Spanned.SPAN_PARAGRAPH ? span : last;
        }
        return last;
    }

    private void lines(int start, int end) {
        boolean isInList = false;
        for (int at = start, next; at <= end; at = next + 1) {
            next = endOfLine(at, end);
            boolean isItem = next > at && lastOfParagraph(at, next, BulletSpan.class) != null;
            out.append(isItem == isInList ? "" : isItem ? "<ul style=\"" + NO_MARGINS + "\">\n" : "</ul>\n");
            isInList = isItem;
            if (next == at) {
                out.append("<br>\n");
                continue;
            }
            AlignmentSpan aligned = lastOfParagraph(at, next, AlignmentSpan.class);
            String style = ((isItem ? "" : NO_MARGINS)
                    + (aligned == null ? "" : " text-align:" + name(aligned, "start", "end") + ";")).trim();
            out.append(isItem ? "<li" : "<p").append(direction(at, next))
                    .append(style.isEmpty() ? ">" : " style=\"" + style + "\">");
            characters(at, next);
            out.append(isItem ? "</li>\n" : "</p>\n");
        }
        out.append(isInList ? "</ul>\n" : "");
    }

    private void characters(int from, int to) {
        each(from, to, CharacterStyle.class, (start, end, spans) -> {
            String closing = "";
            for (CharacterStyle span : spans) {
                String opening = opening(span);
                out.append(opening);
                closing = opening.replaceAll("<(\\w+)[^<]*", "</$1>") + closing;
            }
            out.append(escape(TextUtils.substring(text, start, end))).append(closing);
        });
    }

    private static String opening(CharacterStyle span) {
        if (span instanceof StyleSpan style) {
            return List.of("", "<b>", "<i>", "<b><i>").get(style.getStyle() & 3);
        }
        if (span instanceof TypefaceSpan face) {
            return "monospace".equals(face.getFamily()) ? "<tt>" : "";
        }
        if (span instanceof URLSpan link) {
            return "<a href=\"" + link.getURL() + "\">";
        }
        if (span instanceof AbsoluteSizeSpan size) {
            float density = size.getDip() ? 1 : SystemProperties.getInt("ro.sf.lcd_density", 160) / 160f;
            return String.format("<span style=\"font-size:%.0fpx\";>", size.getSize() / density);
        }
        String style = span instanceof RelativeSizeSpan size ? String.format("font-size:%.2fem", size.getSizeChange())
                : span instanceof ForegroundColorSpan color ? "color:" + hex(color.getForegroundColor())
                : span instanceof BackgroundColorSpan color ? "background-color:" + hex(color.getBackgroundColor())
                : span instanceof StrikethroughSpan ? "text-decoration:line-through" : null;
        return style != null ? "<span style=\"" + style + ";\">"
                : span instanceof SuperscriptSpan ? "<sup>"
                : span instanceof SubscriptSpan ? "<sub>"
                : span instanceof UnderlineSpan ? "<u>" : "";
    }

    private static String hex(int color) {
        return String.format("#%06X", color & 0xffffff);
    }
}
