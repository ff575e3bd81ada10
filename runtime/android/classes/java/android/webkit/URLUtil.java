package android.webkit;

import android.net.Uri;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public final class URLUtil {
    private static final Pattern ATTACHMENT =
            Pattern.compile("(?i)attachment;\\s*filename\\s*=\\s*(\"?)([^\"]*)\\1\\s*$");

    private static boolean starts(String url, String prefix) {
        return url != null && url.startsWith(prefix);
    }

    private static boolean hasScheme(String url, String scheme) {
        return url != null && url.regionMatches(true, 0, scheme, 0, scheme.length());
    }

    public static boolean isAssetUrl(String url) {
        return starts(url, "file:///android_asset/");
    }

    public static boolean isCookielessProxyUrl(String url) {
        return starts(url, "file:///cookieless_proxy/");
    }

    public static boolean isFileUrl(String url) {
        return starts(url, "file:") && !isAssetUrl(url) && !isCookielessProxyUrl(url);
    }

    public static boolean isAboutUrl(String url) {
        return starts(url, "about:");
    }

    public static boolean isDataUrl(String url) {
        return starts(url, "data:");
    }

    public static boolean isJavaScriptUrl(String url) {
        return starts(url, "javascript:");
    }

    public static boolean isContentUrl(String url) {
        return starts(url, "content:");
    }

    public static boolean isHttpUrl(String url) {
        return hasScheme(url, "http://");
    }

    public static boolean isHttpsUrl(String url) {
        return hasScheme(url, "https://");
    }

    public static boolean isNetworkUrl(String url) {
        return isHttpUrl(url) || isHttpsUrl(url);
    }

    public static boolean isValidUrl(String url) {
        return isNetworkUrl(url) || isAssetUrl(url) || isFileUrl(url) || isAboutUrl(url) || isJavaScriptUrl(url)
                || isContentUrl(url);
    }

    public static String stripAnchor(String url) {
        return url.split("#", 2)[0];
    }

    public static String composeSearchUrl(String query, String template, String placeholder) {
        int at = template.indexOf(placeholder);
        return at < 0 ? null : new StringBuilder(template)
                .replace(at, at + placeholder.length(), URLEncoder.encode(query, StandardCharsets.UTF_8)).toString();
    }

    public static byte[] decode(byte[] url) {
        ByteArrayOutputStream decoded = new ByteArrayOutputStream();
        for (int at = 0; at < url.length; at++) {
            if (url[at] == '%' && at + 2 >= url.length) {
                throw new IllegalArgumentException("Invalid format");
            }
            decoded.write(url[at] == '%' ? digit(url[++at]) << 4 | digit(url[++at]) : url[at]);
        }
        return decoded.toByteArray();
    }

    private static int digit(byte unit) {
        if (!HexFormat.isHexDigit(unit)) {
            throw new IllegalArgumentException("Invalid hex char '" + unit + "'");
        }
        return HexFormat.fromHexDigit(unit);
    }

    /** The type's extension replaces the name's if that is known to be of another type. */
    public static String guessFileName(String url, String disposition, String type) {
        String name = givenName(url, disposition);
        MimeTypeMap map = MimeTypeMap.getSingleton();
        String usual = map.getExtensionFromMimeType(type);
        if (!name.contains(".")) {
            return name + "." + Objects.toString(usual, hasScheme(type, "text/") ? "txt" : "bin");
        }
        String implied = map.getMimeTypeFromExtension(name.substring(name.lastIndexOf('.') + 1));
        return usual == null || implied == null || implied.equalsIgnoreCase(type)
                ? name : name.substring(0, name.indexOf('.') + 1) + usual;
    }

    private static String givenName(String url, String disposition) {
        Matcher attachment = ATTACHMENT.matcher(Objects.toString(disposition, ""));
        boolean isAttachment = attachment.find();
        String path = isAttachment
                ? attachment.group(2) : Objects.toString(Uri.decode(url), "").split("(?<=.)\\?", 2)[0];
        return isAttachment || path.contains("/") && !path.endsWith("/")
                ? path.substring(path.lastIndexOf('/') + 1) : "downloadfile";
    }
}
