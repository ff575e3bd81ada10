package android.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits HTML into text and tags, and makes the tags balance, as a browser would. */
final class HtmlTags {
    interface Listener {
        void start(String tag, Map<String, String> attributes);

        void end(String tag);

        void text(String text);
    }

    private record Open(String tag, Map<String, String> attributes) {}

    private static final Pattern MARKUP = Pattern.compile(
            "<!--.*?(?:-->|\\z)|<!\\[CDATA\\[(.*?)\\]\\]>|<[!?][^>]*>?"
                    + "|<(/?)([a-zA-Z][^\\s/>]*)((?:=\\s*\"[^\"]*\"|=\\s*'[^']*'|[^>])*+)>?",
            Pattern.DOTALL);
    private static final Pattern ATTRIBUTE =
            Pattern.compile("([^\\s=/]+)(?:\\s*=\\s*(?:\"([^\"]*)\"|'([^']*)'|(\\S*)))?");
    private static final Set<String> EMPTY =
            Set.of("area", "base", "br", "col", "hr", "img", "input", "link", "meta", "param", "wbr");
    private static final Set<String> BLOCKS = Set.of(
            "blockquote", "center", "div", "dl", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "ol", "p", "pre",
                    "table", "ul");
    /** These go on after an end tag or a block has cut them off. */
    private static final Set<String> STYLES = Set.of(
            "b", "big", "cite", "code", "del", "dfn", "em", "font", "i", "s", "small", "strike", "strong", "sub", "sup",
                    "tt", "u");

    private final Listener listener;
    private final Deque<Open> open = new ArrayDeque<>();
    private final Deque<Open> suspended = new ArrayDeque<>();

    private HtmlTags(Listener listener) {
        this.listener = listener;
    }

    static void parse(String html, Listener listener) {
        HtmlTags tags = new HtmlTags(listener);
        tags.push(new Open("html", Map.of()));
        tags.push(new Open("body", Map.of()));
        int at = 0;
        for (Matcher markup = MARKUP.matcher(html); markup.find(); at = markup.end()) {
            tags.text(HtmlEntities.decode(html.substring(at, markup.start())) + Objects.toString(markup.group(1), ""));
            String tag = Objects.toString(markup.group(3), "body").toLowerCase(Locale.ROOT);
            if (tag.equals("html") || tag.equals("body")) {
                continue;
            }
            if (markup.group(2).isEmpty()) {
                tags.start(tag, markup.group(4));
            } else {
                tags.end(tag);
            }
        }
        tags.text(HtmlEntities.decode(html.substring(at)));
        while (!tags.open.isEmpty()) {
            tags.pop();
        }
    }

    private void text(String text) {
        if (!text.isEmpty()) {
            resume();
            listener.text(text.replace("\r\n", "\n").replace('\r', '\n'));
        }
    }

    private void start(String tag, String rest) {
        if (BLOCKS.contains(tag)) {
            end("p");
        }
        String list = open.stream().map(Open::tag).filter(Set.of("li", "ol", "ul")::contains).findFirst().orElse("");
        if (tag.equals("li") && list.equals(tag) || tag.equals("a")) {
            end(tag);
        }
        if (!BLOCKS.contains(tag)) {
            resume();
        }
        Map<String, String> attributes = new HashMap<>();
        for (Matcher each = ATTRIBUTE.matcher(rest); each.find(); ) {
            String value = Objects.toString(each.group(2),
                    Objects.toString(each.group(3), Objects.toString(each.group(4), "")));
            attributes.put(each.group(1).toLowerCase(Locale.ROOT), HtmlEntities.decode(value));
        }
        push(new Open(tag, attributes));
        if (EMPTY.contains(tag) || rest.endsWith("/") && !rest.matches("(?s).*=[^\\s\"']*")) {
            pop();
        }
    }

    private void end(String tag) {
        if (open.stream().noneMatch(element -> element.tag.equals(tag))) {
            suspended.removeIf(element -> element.tag.equals(tag));
            return;
        }
        for (Open closed = pop(); !closed.tag.equals(tag); closed = pop()) {
            if (STYLES.contains(closed.tag)) {
                suspended.push(closed);
            }
        }
    }

    private void resume() {
        while (!suspended.isEmpty()) {
            push(suspended.pop());
        }
    }

    private void push(Open element) {
        open.push(element);
        listener.start(element.tag, element.attributes);
    }

    private Open pop() {
        listener.end(open.peek().tag);
        return open.pop();
    }
}
