package android.content;

import android.net.Uri;
import android.os.Parcel;
import android.os.Parcelable;
import android.text.Html;
import android.text.Spanned;
import android.text.style.CharacterStyle;
import dalvik.run.framework.Creators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

public class ClipData implements Parcelable {
    public static final Creator<ClipData> CREATOR = Creators.of(ClipData::new, ClipData[]::new);

    public static class Item {
        private final CharSequence text;
        private final String html;
        private final Intent intent;
        private final Uri uri;

        public Item(CharSequence text) {
            this(text, null, null, null);
        }

        public Item(CharSequence text, String html) {
            this(text, html, null, null);
        }

        public Item(Intent intent) {
            this(null, null, intent, null);
        }

        public Item(Uri uri) {
            this(null, null, null, uri);
        }

        public Item(CharSequence text, Intent intent, Uri uri) {
            this(text, null, intent, uri);
        }

        public Item(CharSequence text, String html, Intent intent, Uri uri) {
            if (html != null && text == null) {
                throw new IllegalArgumentException("Plain text must be supplied if HTML text is supplied");
            }
            this.text = text;
            this.html = html;
            this.intent = intent;
            this.uri = uri;
        }

        public CharSequence getText() {
            return text;
        }

        public String getHtmlText() {
            return html;
        }

        public Intent getIntent() {
            return intent;
        }

        public Uri getUri() {
            return uri;
        }

        /** No provider is asked for the text behind a URI, so one of content or of a file has none. */
        public CharSequence coerceToText(Context context) {
            if (text != null) {
                return text;
            }
            if (uri != null) {
                return Arrays.asList("content", "android.resource", "file").contains(uri.getScheme())
                        ? "" : uri.toString();
            }
            return intent == null ? "" : intent.toUri(Intent.URI_INTENT_SCHEME);
        }

        public CharSequence coerceToStyledText(Context context) {
            return html != null && !(text instanceof Spanned) ? Html.fromHtml(html) : coerceToText(context);
        }

        public String coerceToHtmlText(Context context) {
            return html != null ? html : text instanceof Spanned styled
                    ? Html.toHtml(styled) : Html.escapeHtml(coerceToText(context));
        }

        private String summary() {
            return Intent.words(Arrays.asList(
                    html == null ? null : "H(" + html.length() + ")",
                    text == null ? null : "T(" + text.length() + ")",
                    uri == null ? null : "U(" + uri.getScheme() + ")",
                    intent == null ? null : "I:" + intent.summary()));
        }

        @Override
        public String toString() {
            return "ClipData.Item { " + summary() + " }";
        }
    }

    private final ClipDescription description;
    private final List<Item> items = new ArrayList<>();

    public ClipData(CharSequence label, String[] types, Item item) {
        this(new ClipDescription(label, types), item);
    }

    public ClipData(ClipDescription description, Item item) {
        this.description = description;
        addItem(item);
    }

    public ClipData(ClipData other) {
        description = other.description;
        items.addAll(other.items);
    }

    private ClipData(Parcel in) {
        description = ClipDescription.CREATOR.createFromParcel(in);
        in.readInt();
        for (int left = in.readInt(); left > 0; left--) {
            CharSequence text = in.readCharSequence();
            items.add(new Item(text, in.readString8(), in.readTypedObject(Intent.CREATOR),
                    in.readTypedObject(Uri.CREATOR)));
            in.readLong();
        }
    }

    public static ClipData newPlainText(CharSequence label, CharSequence text) {
        return new ClipData(label, new String[] {ClipDescription.MIMETYPE_TEXT_PLAIN}, new Item(text));
    }

    public static ClipData newHtmlText(CharSequence label, CharSequence text, String html) {
        return new ClipData(label, new String[] {ClipDescription.MIMETYPE_TEXT_HTML}, new Item(text, html));
    }

    public static ClipData newIntent(CharSequence label, Intent intent) {
        return new ClipData(label, new String[] {ClipDescription.MIMETYPE_TEXT_INTENT}, new Item(intent));
    }

    public static ClipData newRawUri(CharSequence label, Uri uri) {
        return new ClipData(label, new String[] {ClipDescription.MIMETYPE_TEXT_URILIST}, new Item(uri));
    }

    public static ClipData newUri(ContentResolver resolver, CharSequence label, Uri uri) {
        String type = "content".equals(uri.getScheme()) ? resolver.getType(uri) : null;
        return type == null ? newRawUri(label, uri) : new ClipData(label, new String[] {type}, new Item(uri));
    }

    public ClipDescription getDescription() {
        return description;
    }

    public void addItem(Item item) {
        items.add(Objects.requireNonNull(item, "item is null"));
        if (items.size() == 1 && item.text instanceof Spanned text) {
            description.isStyled = text.getSpans(0, text.length(), CharacterStyle.class).length > 0;
        }
    }

    public int getItemCount() {
        return items.size();
    }

    public Item getItemAt(int index) {
        return items.get(index);
    }

    final String summary() {
        List<String> parts = description.summary();
        parts.add(items.size() == 1 ? null : items.size() + " items:");
        items.forEach(item -> parts.add("{" + item.summary() + "}"));
        return Intent.words(parts);
    }

    @Override
    public String toString() {
        return "ClipData { " + summary() + " }";
    }

    @Override
    public int describeContents() {
        return 0;
    }

    /** The zeros say that there is no icon, and that an item has neither an activity nor links. */
    @Override
    public void writeToParcel(Parcel out, int flags) {
        description.writeToParcel(out, flags);
        out.writeInt(0);
        out.writeInt(items.size());
        for (Item item : items) {
            out.writeCharSequence(item.text);
            out.writeString8(item.html);
            out.writeTypedObject(item.intent, flags);
            out.writeTypedObject(item.uri, flags);
            out.writeLong(0);
        }
    }
}
