// Text, numbers, dates, URLs, collections, JSON and XML in Android mode. The values follow Android 14's sources, and
// ICU4J 72 where those call it.
// options: --android
// skip: gc eager
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.StringWriter;
import java.math.RoundingMode;
import java.net.InetAddress;
import java.net.URI;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.text.DateFormat;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Date;
import java.util.Hashtable;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Random;
import java.util.TimeZone;
import java.util.Vector;
import java.util.concurrent.Callable;
import java.util.zip.GZIPOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.json.JSONArray;
import org.w3c.dom.Document;

public class LibcoreValues {
    static final HexFormat HEX = HexFormat.of();
    static final Date MOMENT = new Date(1_700_000_000_250L);

    public static void main(String[] args) throws Exception {
        text();
        numbers();
        dates();
        addresses();
        collections();
        documents();
    }

    static void text() {
        for (String bytes : "41eda08042 41edb0 eda0 ed9f41 e08080 f09080 f4908080".split(" ")) {
            show(bytes, () -> new String(HEX.parseHex(bytes), UTF_8) + " " + UTF_8.decode(ByteBuffer.wrap(HEX.parseHex(bytes))));
        }
        for (Charset charset : List.of(US_ASCII, ISO_8859_1, UTF_16BE, UTF_8)) {
            show(charset.name(), () -> HEX.formatHex("\u00e9\ud83d\ude00\ud912".getBytes(charset)));
        }
        show("GB2312", () -> HEX.formatHex("\u4e02".getBytes("GB2312")));
        show("Hebrew", () -> new Locale("he").getLanguage());
        show("empty parent", () -> new File("", "a"));
    }

    static void numbers() {
        for (String pattern : "0.00 0.0% #,##,##0 @@# 0.05 ##0.##E0 0.0E+0 #E0 *x####0".split(" ")) {
            DecimalFormat format = new DecimalFormat(pattern);
            show(pattern, () -> format.format(2.675) + " " + format.format(-0.0145) + " " + format.format(1234567L));
        }
        show("code", () -> new DecimalFormat("\u00a4\u00a40.00").format(-2.675));
        DecimalFormat upwards = new DecimalFormat("0.00");
        upwards.setRoundingMode(RoundingMode.UP);
        show("up", () -> upwards.format(0.00001) + " " + upwards.format(1.1));
        show("India", () -> NumberFormat.getCurrencyInstance(new Locale("en", "IN")).format(1234567.895));
    }

    static SimpleDateFormat format(String pattern, String zone) {
        SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.US);
        format.setTimeZone(TimeZone.getTimeZone(zone));
        return format;
    }

    static void dates() {
        for (String zone : "Asia/Kolkata America/Los_Angeles UTC PST".split(" ")) {
            show(zone, () -> format("S SSSSS MMMMM EEEEE cccc z zzzz Z ZZZZ ZZZZZ", zone).format(MOMENT));
        }
        for (String text : "7.5 +05:30,7.250000 GMT+0530,7.5 PDT,7.5 China Standard Time,7.5 CET".split(",")) {
            SimpleDateFormat format = format("s.S z", "UTC");
            show(text, () -> format.parse(text).getTime() + " " + format.getTimeZone().getID());
        }
        show("colon", () -> format("HH:mmXX", "UTC").parse("01:00+01:00").getTime());
        show("full stop", () -> new SimpleDateFormat("MMM", Locale.FRANCE).parse("janv").getTime());
        show("default zone", () -> MOMENT);
        show("styles", () -> DateFormat.getDateTimeInstance(DateFormat.LONG, DateFormat.SHORT, Locale.US).format(MOMENT));
        show("Canada", () -> DateFormat.getTimeInstance(DateFormat.SHORT, Locale.CANADA).format(MOMENT));
        show("Britain", () -> TimeZone.getTimeZone("Europe/Paris").getDisplayName(true, TimeZone.SHORT, Locale.UK));
        show("java.time", () -> DateTimeFormatter.ofPattern("z").withZone(ZoneId.of("Asia/Tokyo")).format(Instant.EPOCH));
        show("Thailand", () -> Calendar.getInstance(new Locale("th", "TH")).getCalendarType());
    }

    static void addresses() {
        for (String spec : "../../../a/./b ?q //other\\path /a? file:///tmp/x //h:+1 //u@[::1]:8/".split(" ")) {
            show(spec, () -> new URL(new URL("http://shop.example/x/y?z"), spec));
        }
        show("slash", () -> new URL("http", "shop.example", "cart"));
        show("hash", () -> new URL("http://shop.example/a").hashCode());
        for (String child : "../../b /a/../../b ?q".split(" ")) {
            show(child, () -> new URI("http://img_3.example/x/y?z").resolve(child));
        }
        show("host", () -> new URI("http://img_3.example:81").getHost());
        show("relative", () -> new URI("http://h/a/b").relativize(new URI("http://h/a/c")));
        show("escape", () -> URLDecoder.decode("%+1", "UTF-8"));
        for (String address : List.of("0".repeat(31) + "1", "20010db8000000010000000000000000", "20010000000000010000000000010001")) {
            show("IPv6", () -> InetAddress.getByAddress(HEX.parseHex(address)).getHostAddress());
        }
    }

    static Object removeWhileWalking(List<String> list, String victim) {
        for (String item : list) {
            if (item.equals(victim)) {
                list.remove(item);
            }
        }
        return list;
    }

    static void collections() throws Exception {
        Hashtable<String, String> table = new Hashtable<>();
        Properties properties = new Properties();
        for (String key : "app build channel device lang nonce model time user".split(" ")) {
            table.put(key, "");
            properties.setProperty(key, "");
        }
        show("Hashtable", table::keySet);
        show("Properties", () -> properties.keySet() + " " + ((Properties) properties.clone()).keySet());
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        new ObjectOutputStream(saved).writeObject(properties);
        show("read back", () -> properties.equals(new ObjectInputStream(new ByteArrayInputStream(saved.toByteArray())).readObject()));
        for (String victim : List.of("b", "c")) {
            show("without " + victim, () -> removeWhileWalking(new ArrayList<>(List.of("a", "b", "c")), victim));
        }
        show("Vector", () -> removeWhileWalking(new Vector<>(List.of("a", "b")), "b"));
        show("asList", () -> Arrays.asList("a").toArray().getClass().getSimpleName());
        Random single = new Random(1);
        show("ints", () -> new Random(1).ints(8, 3, 19).allMatch(drawn -> drawn == 3 + single.nextInt(16)));
    }

    static void documents() throws Exception {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        new GZIPOutputStream(packed);
        show("gzip", () -> HEX.formatHex(packed.toByteArray()));
        for (String json : List.of("[1 2]", "{a 1}", "[\"\\u12", "[/* x")) {
            show("JSON", () -> new JSONArray(json));
        }
        byte[] xml = "<!DOCTYPE a SYSTEM 'absent.dtd'><a z='1' b='2' m='3'/>".getBytes(UTF_8);
        Document document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new ByteArrayInputStream(xml));
        document.getDocumentElement().setAttribute("c", "4");
        StringWriter written = new StringWriter();
        TransformerFactory.newInstance().newTransformer().transform(new DOMSource(document), new StreamResult(written));
        show("XML", () -> written);
    }

    static void show(String label, Callable<Object> step) {
        Object result;
        try {
            result = step.call();
        } catch (Throwable thrown) {
            result = thrown;
        }
        StringBuilder line = new StringBuilder(label).append(": ");
        for (char c : String.valueOf(result).toCharArray()) {
            line.append(c >= ' ' && c < 127 ? String.valueOf(c) : "<" + Integer.toHexString(c) + ">");
        }
        System.out.println(line);
    }
}
