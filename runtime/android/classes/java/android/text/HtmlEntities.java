package android.text;

import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The character references of HTML 4. */
final class HtmlEntities {
    /** A number is the code of the name after it, and the names after that count on from there. */
    private static final String TABLE = """
            34 quot 38 amp apos 60 lt 62 gt 160 nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not
            shy reg macr deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34
            iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc
            Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig
            agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth
            ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml 338 OElig
            oelig 352 Scaron scaron 376 Yuml 402 fnof 710 circ 732 tilde 913 Alpha Beta Gamma Delta Epsilon Zeta Eta
            Theta Iota Kappa Lambda Mu Nu Xi Omicron Pi Rho 931 Sigma Tau Upsilon Phi Chi Psi Omega 945 alpha beta
            gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigmaf sigma tau upsilon phi
            chi psi omega 977 thetasym upsih 982 piv 8194 ensp emsp 8201 thinsp 8204 zwnj zwj lrm rlm 8211 ndash
            mdash 8216 lsquo rsquo sbquo 8220 ldquo rdquo bdquo 8224 dagger Dagger bull 8230 hellip 8240 permil 8242
            prime Prime 8249 lsaquo rsaquo 8254 oline 8260 frasl 8364 euro 8465 image 8472 weierp 8476 real 8482
            trade 8501 alefsym 8592 larr uarr rarr darr harr 8629 crarr 8656 lArr uArr rArr dArr hArr 8704 forall
            8706 part exist 8709 empty 8711 nabla isin notin 8715 ni 8719 prod 8721 sum minus 8727 lowast 8730 radic
            8733 prop infin 8736 ang 8743 and or cap cup int 8756 there4 8764 sim 8773 cong 8776 asymp 8800 ne equiv
            8804 le ge 8834 sub sup nsub 8838 sube supe 8853 oplus 8855 otimes 8869 perp 8901 sdot 8968 lceil rceil
            lfloor rfloor 9001 lang rang 9674 loz 9824 spades 9827 clubs 9829 hearts diams""";
    private static final Pattern REFERENCE =
            Pattern.compile("&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|([a-zA-Z0-9]+));?");
    private static final Map<String, Integer> CODES = new HashMap<>();

    static {
        int code = 0;
        for (String word : TABLE.split("[ \n]")) {
            if (Character.isDigit(word.charAt(0))) {
                code = Integer.parseInt(word);
            } else {
                CODES.put(word, code++);
            }
        }
    }

    private HtmlEntities() {}

    /** What is not known stays as it is. */
    static String decode(String text) {
        return REFERENCE.matcher(text).replaceAll(found -> {
            int code = found.group(3) != null ? CODES.getOrDefault(found.group(3), -1)
                    : found.group(1) != null ? Integer.parseInt(found.group(1)) : Integer.parseInt(found.group(2), 16);
            return Matcher.quoteReplacement(Character.isValidCodePoint(code) ? character(code) : found.group());
        });
    }

    /** Pages use the codes of these control characters for what Windows has there. */
    private static String character(int code) {
        return code >= 0x80 && code < 0xa0
                ? new String(new byte[] {(byte) code}, Charset.forName("windows-1252")) : Character.toString(code);
    }
}
