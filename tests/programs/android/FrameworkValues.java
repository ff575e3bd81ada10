// options: --android
// skip: gc eager
import android.content.ContentUris;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.UriMatcher;
import android.database.MatrixCursor;
import android.graphics.Color;
import android.graphics.ImageFormat;
import android.graphics.Matrix;
import android.graphics.Rect;
import android.graphics.RectF;
import android.location.Location;
import android.media.AudioTrack;
import android.net.Uri;
import android.os.Bundle;
import android.os.Parcel;
import android.os.ParcelFileDescriptor;
import android.os.Parcelable;
import android.os.PatternMatcher;
import android.system.Os;
import android.system.OsConstants;
import android.text.AndroidCharacter;
import android.text.Html;
import android.text.SpannableStringBuilder;
import android.text.Spanned;
import android.text.TextUtils;
import android.util.ArraySet;
import android.util.AtomicFile;
import android.util.Base64InputStream;
import android.util.Half;
import android.util.JsonReader;
import android.util.Patterns;
import android.util.Xml;
import android.view.Gravity;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.widget.ExpandableListView;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlSerializer;

/** Parcels, intents, XML, JSON, styled text and other classes of the framework that need no context. */
public class FrameworkValues {
    static void show(String label, Callable<?> action) {
        try {
            System.out.println(label + ": " + action.call());
        } catch (Exception refused) {
            System.out.println(label + ": " + refused.toString().replaceAll(" \\(position.*", ""));
        }
    }

    public static void main(String[] args) {
        parcels();
        intents();
        documents();
        text();
        values();
        files();
    }

    public static class Seat implements Parcelable {
        public static final Creator<Seat> CREATOR = new Creator<>() {
            @Override
            public Seat createFromParcel(Parcel in) {
                return new Seat(in.readString());
            }

            @Override
            public Seat[] newArray(int size) {
                return new Seat[size];
            }
        };

        final String name;

        Seat(String name) {
            this.name = name;
        }

        @Override
        public int describeContents() {
            return 0;
        }

        @Override
        public void writeToParcel(Parcel out, int flags) {
            out.writeString(name);
        }
    }

    static byte[] bytes(Consumer<Parcel> writer) {
        Parcel out = Parcel.obtain();
        writer.accept(out);
        return out.marshall();
    }

    static Parcel copied(Consumer<Parcel> writer) {
        byte[] bytes = bytes(writer);
        Parcel in = Parcel.obtain();
        in.unmarshall(bytes, 0, bytes.length);
        in.setDataPosition(0);
        return in;
    }

    static void parcels() {
        Bundle small = new Bundle();
        small.putInt("n", 7);
        show("layout", () -> HexFormat.of().formatHex(bytes(out -> {
            out.writeString("hi");
            out.writeByteArray(new byte[] {1});
            out.writeBundle(small);
        })));
        show("past the end", () -> Parcel.obtain().readLong() + " " + copied(out -> out.writeInt(99)).readString()
                + " " + copied(out -> out.writeInt(1 << 30)).createIntArray());
        Bundle mixed = new Bundle();
        mixed.putParcelable("seat", new Seat("12F"));
        mixed.putSerializable("tree", new TreeMap<>(Map.of("k", 1L)));
        mixed.putCharSequence("styled", Html.fromHtml("<u>a</u>b"));
        mixed.putBundle("small", small);
        show("unread", () -> copied(out -> out.writeBundle(small)).readBundle());
        show("no loader", () -> copied(out -> out.writeBundle(mixed)).readBundle().getParcelable("seat"));
        Bundle read = copied(out -> out.writeBundle(mixed)).readBundle(Seat.class.getClassLoader());
        show("wrong class", () -> read.getParcelable("seat", Rect.class));
        show("values", () -> read.<Seat>getParcelable("seat").name + " " + read.get("tree").getClass().getName() + " "
                + spans(read.getCharSequence("styled")) + " " + read.getBundle("small").getLong("n", -1));
        show("order", () -> new ArraySet<>(List.of("zz", "b", "BB", "Aa")));
    }

    static void intents() {
        Intent intent = new Intent("scan", Uri.parse("zx://host:8/p?q=1")).addCategory("c").setClassName("a.b", "a.b.C")
                .putExtra("n", 3).putExtra("s", "x;y");
        show("intent", () -> copied(out -> out.writeParcelable(intent, 0)).readParcelable(null));
        show("as a URI", () -> intent.toUri(Intent.URI_INTENT_SCHEME));
        show("and back", () -> Intent.parseUri(intent.toUri(Intent.URI_INTENT_SCHEME), 0).filterEquals(intent));
        show("unknown extra", () -> Intent.parseUri("#Intent;X.a=b;end", 0));
        IntentFilter filter = new IntentFilter("scan");
        filter.addDataScheme("zx");
        filter.addDataAuthority("*st", null);
        filter.addDataPath("/.*", PatternMatcher.PATTERN_SIMPLE_GLOB);
        show("filter", () -> Integer.toHexString(filter.matchData(null, "zx", intent.getData())) + " "
                + filter.asPredicate().test(intent));
        show("built", () -> new Uri.Builder().appendEncodedPath("a?b").build().getPath() + " "
                + Uri.parse("/a?b:c").getScheme());
        UriMatcher matcher = new UriMatcher(UriMatcher.NO_MATCH);
        matcher.addURI("notes", "all/#", 2);
        show("matcher", () -> matcher.match(ContentUris.withAppendedId(Uri.parse("content://notes/all"), 5)) + " "
                + matcher.match(Uri.parse("content://notes/all/x")));
    }

    static String events(String xml) throws Exception {
        XmlPullParser in = Xml.newPullParser();
        in.setInput(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_16)), null);
        StringJoiner events = new StringJoiner(" ");
        while (in.next() != XmlPullParser.END_DOCUMENT) {
            events.add(in.getName() == null
                    ? in.getText() : "{" + in.getNamespace() + "}" + in.getName() + "="
                    + in.getAttributeValue(null, "k"));
        }
        return events.toString();
    }

    static void documents() {
        show("xml", () -> events("<!DOCTYPE a [<!ENTITY e 'E'>]><a xmlns='u' k='&#65;'>x<!--c-->&e;<![CDATA[<]]></a>"));
        show("crossed", () -> events("<a><b></a>"));
        show("unknown entity", () -> events("<a k='&f;'/>"));
        show("written", () -> {
            StringWriter text = new StringWriter();
            XmlSerializer out = Xml.newSerializer();
            out.setOutput(text);
            out.startDocument("UTF-8", true);
            out.startTag("u", "a").attribute(null, "k", "\"").startTag(null, "b").endTag(null, "b").endDocument();
            return text;
        });
        show("json", () -> {
            JsonReader in = new JsonReader(new StringReader("{\"a\":[1,{}],\"b\":2.0,c:3}"));
            in.beginObject();
            in.nextName();
            in.skipValue();
            System.out.println(in.nextName() + in.nextInt());
            return in.nextName();
        });
        show("base64", () -> new String(
                new Base64InputStream(new ByteArrayInputStream("aGVs\nbG8=".getBytes()), 0).readAllBytes()));
    }

    static String spans(CharSequence text) {
        Spanned styled = (Spanned) text;
        StringJoiner all = new StringJoiner(" ").add(text.toString().replace('\n', '|'));
        for (Object span : styled.getSpans(0, text.length(), Object.class)) {
            all.add(span + "@" + styled.getSpanStart(span) + "-" + styled.getSpanEnd(span));
        }
        return all.toString();
    }

    static void text() {
        SpannableStringBuilder edited = new SpannableStringBuilder("abcd");
        edited.setSpan("closed", 1, 3, Spanned.SPAN_EXCLUSIVE_EXCLUSIVE);
        edited.setSpan("open", 1, 3, Spanned.SPAN_INCLUSIVE_INCLUSIVE);
        show("grown", () -> spans(edited.insert(3, "x").insert(1, "y")));
        show("deleted", () -> spans(edited.delete(2, 4)));
        show("html", () -> spans(
                Html.fromHtml("<p>a  <u>b<sup>c</u>d</sup> &lt;&#x41;<br><a href=x>e</a><p><font color=#102030>f")));
        show("to html", () -> Html.toHtml(Html.fromHtml("<b><i>a</i></b> &amp;<br>b")).replace('\n', '|'));
        show("template", () -> TextUtils.expandTemplate("^2^^^1", "a", "b"));
        show("links", () -> Patterns.WEB_URL.matcher("https://a.example:80/x?y").matches() + " "
                + Patterns.EMAIL_ADDRESS.matcher("a@b").matches());
        Calendar time = new GregorianCalendar(2024, Calendar.MARCH, 3, 0, 7);
        show("date", () -> android.text.format.DateFormat.format("EEE d MMMM yy, h:mm a 'o''clock' Q", time));
    }

    static void values() {
        float[] hsv = new float[3];
        Color.colorToHSV(0xff336699, hsv);
        show("hsv", () -> Arrays.toString(hsv) + " " + Integer.toHexString(Color.HSVToColor(hsv)));
        Matrix matrix = new Matrix();
        matrix.setRotate(90, 1, 1);
        matrix.postScale(2, 2);
        RectF box = new RectF(0, 0, 1, 2);
        show("matrix", () -> matrix.mapRect(box) + " " + box + " " + matrix.invert(matrix) + " " + matrix);
        Rect placed = new Rect();
        Gravity.apply(Gravity.END | Gravity.CENTER_VERTICAL, 2, 2, new Rect(0, 0, 10, 10), placed, 0);
        show("gravity", () -> placed);
        show("halves", () -> List.of(Half.toHalf(1), Half.toHalf(65520), Half.toFloat(Half.toHalf(6e-8f)),
                Half.toFloat(Half.toHalf(-0.1f))));
        float[] way = new float[1];
        Location.distanceBetween(0, 0, 0, 1, way);
        show("degree", () -> way[0] + " " + Location.convert(-1.5125, Location.FORMAT_SECONDS));
        show("keys", () -> KeyEvent.keyCodeToString(4) + " " + KeyEvent.keyCodeFromString("") + " "
                + KeyEvent.getMaxKeyCode());
        show("hidden constants",
                () -> List.of(TextUtils.indexOf("", '0'), TextUtils.lastIndexOf("", '0', 0, 0),
                TextUtils.getOffsetAfter("", 0), MotionEvent.axisFromString(""), ImageFormat.getBitsPerPixel(0),
                ExpandableListView.getPackedPositionChild(0), AndroidCharacter.getMirror('0'),
                AudioTrack.getMaxVolume()));
        MatrixCursor rows = new MatrixCursor(new String[] {"_id", "name"});
        rows.addRow(new Object[] {"4", null});
        show("before the rows", () -> rows.getInt(0));
        show("row", () -> rows.moveToNext() + " " + rows.getLong(rows.getColumnIndex("t._ID")) + " "
                + rows.moveToNext() + " " + rows.isAfterLast());
    }

    static void files() {
        File file = new File("/data/local/tmp/notes");
        show("absent", () -> Os.stat(file.getPath()));
        show("atomic", () -> {
            AtomicFile atomic = new AtomicFile(file);
            FileOutputStream out = atomic.startWrite();
            out.write("abcdef".getBytes());
            atomic.finishWrite(out);
            atomic.failWrite(atomic.startWrite());
            return Os.stat(file.getPath()).st_size;
        });
        show("descriptor", () -> {
            try (ParcelFileDescriptor open = ParcelFileDescriptor.open(file, ParcelFileDescriptor.parseMode("rw"))) {
                Os.lseek(open.getFileDescriptor(), -2, OsConstants.SEEK_END);
                Os.write(open.getFileDescriptor(), "XYZ".getBytes(), 0, 3);
                return open.getStatSize() + " " + Files.readString(file.toPath());
            }
        });
    }
}
