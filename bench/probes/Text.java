import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Locale;

/** Strings in both of their encodings, and conversions to and from them. */
class Text extends Probes {
    Text() {
        String latin = "The quick brown fox jumps over the lazy dog. ".repeat(20), wide = latin.replace('z', '\u017e');
        strings("Latin-1", latin);
        strings("UTF-16", wide);
        String wideAtEnd = latin + "\u017e";
        add("compare, mixed", n -> latin.compareTo(wideAtEnd) + wideAtEnd.compareTo(latin) * 3);
        add("starts with, mixed", n -> wideAtEnd.startsWith(latin) ? 1 : 0);
        add("encode ISO-8859-1", n -> keep(wideAtEnd.getBytes(ISO_8859_1)).length);
        add("encode UTF-16", n -> keep(latin.getBytes(UTF_16LE)).length);
        add("intern", n -> ("key" + (n & 255)).intern().length());
        add("int to string", n -> keep(Integer.toString(n * 7919)).length());
        add("long to hex", n -> keep(Long.toHexString(n * 0x9e3779b97f4a7c15L)).length());
        add("double to string", n -> keep(Double.toString(n / 7.0)).length());
        add("parse double", n -> (long) Double.parseDouble(n % 2 == 0 ? "12345.678" : "1.5e10"));
        add("format", n -> keep(String.format(Locale.ROOT, "%s=%5d", "key", n)).length());
    }

    private void strings(String kind, String text) {
        char[] chars = text.toCharArray();
        String same = new String(chars), upper = text.toUpperCase(Locale.ROOT);
        byte[] encoded = text.getBytes(UTF_8);
        var encoder = UTF_8.newEncoder();
        var decoder = UTF_8.newDecoder();
        ByteBuffer bytesOut = ByteBuffer.allocate(encoded.length);
        CharBuffer charsOut = CharBuffer.allocate(chars.length);
        add(kind + ", equals", n -> text.equals(same) ? 1 : 0);
        add(kind + ", compare", n -> text.compareTo(same));
        add(kind + ", ignoring case", n -> text.equalsIgnoreCase(upper) ? 1 : 0);
        add(kind + ", starts with", n -> text.startsWith(same) ? 1 : 0);
        add(kind + ", index of char", n -> text.indexOf('#', n & 7));
        add(kind + ", last index of", n -> text.lastIndexOf('#'));
        add(kind + ", index of string", n -> text.indexOf("over the moon", n & 7));
        add(kind + ", from chars, hash", n -> new String(chars).hashCode());
        add(kind + ", to chars", n -> keep(text.toCharArray()).length);
        add(kind + ", to upper case", n -> keep(text.toUpperCase(Locale.ROOT)).length());
        add(kind + ", replace", n -> keep(text.replace('o', '0')).length());
        add(kind + ", split", n -> keep(text.split(" ")).length);
        add(kind + ", append chars", n -> keep(new StringBuilder().append(chars)).length());
        add(kind + ", to UTF-8", n -> keep(text.getBytes(UTF_8)).length);
        add(kind + ", from UTF-8", n -> keep(new String(encoded, UTF_8)).length());
        add(kind + ", encoder", n -> encoder.reset().encode(CharBuffer.wrap(chars), bytesOut.clear(), true).isError() ? 1 : 0);
        add(kind + ", decoder", n -> decoder.reset().decode(ByteBuffer.wrap(encoded), charsOut.clear(), true).isError() ? 1 : 0);
    }
}
