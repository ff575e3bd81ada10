package android.webkit;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The types that apps commonly meet. A device knows about a thousand more. */
public class MimeTypeMap {
    /** Each type with its extensions, the usual one first. An extension's type is the first that has it. */
    private static final String TABLE = """
            application/epub+zip epub
            application/gzip gz
            application/java-archive jar
            application/json json
            application/msword doc dot
            application/octet-stream bin
            application/pdf pdf
            application/rar rar
            application/vnd.android.package-archive apk
            application/vnd.ms-excel xls
            application/vnd.ms-powerpoint ppt pps
            application/vnd.oasis.opendocument.presentation odp
            application/vnd.oasis.opendocument.spreadsheet ods
            application/vnd.oasis.opendocument.text odt
            application/vnd.openxmlformats-officedocument.presentationml.presentation pptx
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet xlsx
            application/vnd.openxmlformats-officedocument.wordprocessingml.document docx
            application/wasm wasm
            application/x-7z-compressed 7z
            application/x-pkcs12 p12 pfx
            application/x-tar tar
            application/x-x509-ca-cert crt der
            application/xhtml+xml xhtml
            application/zip zip
            audio/aac aac
            audio/amr amr
            audio/flac flac
            audio/midi mid midi
            audio/mpeg mp3 m4a
            audio/mp4 m4a
            audio/ogg ogg oga opus
            audio/x-wav wav
            font/otf otf
            font/ttf ttf
            font/woff woff
            font/woff2 woff2
            image/avif avif
            image/gif gif
            image/heic heic
            image/heif heif
            image/jpeg jpg jpeg jpe
            image/png png
            image/svg+xml svg svgz
            image/tiff tiff tif
            image/webp webp
            image/x-icon ico
            image/x-ms-bmp bmp
            image/bmp bmp
            text/calendar ics
            text/comma-separated-values csv
            text/csv csv
            text/css css
            text/html html htm
            text/javascript js mjs
            text/markdown md
            text/plain txt text
            text/rtf rtf
            text/x-vcard vcf
            text/xml xml
            application/xml xml
            video/3gpp 3gp 3gpp
            video/avi avi
            video/mp2ts ts
            video/mp4 mp4 m4v
            video/mpeg mpeg mpg
            video/quicktime mov qt
            video/webm webm
            video/x-flv flv
            video/x-matroska mkv
            video/x-ms-wmv wmv""";
    private static final MimeTypeMap INSTANCE = new MimeTypeMap();

    private final Map<String, String> types = new HashMap<>();
    private final Map<String, String> extensions = new HashMap<>();

    private MimeTypeMap() {
        for (String line : TABLE.split("\n")) {
            String[] words = line.split(" ");
            extensions.put(words[0], words[1]);
            for (int i = 1; i < words.length; i++) {
                types.putIfAbsent(words[i], words[0]);
            }
        }
    }

    public static MimeTypeMap getSingleton() {
        return INSTANCE;
    }

    private static String find(Map<String, String> map, String key) {
        return key == null ? null : map.get(key.toLowerCase(Locale.ROOT));
    }

    public String getMimeTypeFromExtension(String extension) {
        return find(types, extension);
    }

    public String getExtensionFromMimeType(String type) {
        return find(extensions, type);
    }

    public boolean hasExtension(String extension) {
        return getMimeTypeFromExtension(extension) != null;
    }

    public boolean hasMimeType(String type) {
        return getExtensionFromMimeType(type) != null;
    }

    /** Empty if there is none, or if the name has an unusual character. */
    public static String getFileExtensionFromUrl(String url) {
        String path = Objects.toString(url, "").replaceFirst("(?<=.)#[^#]*$", "").replaceFirst("(?<=.)\\?[^?]*$", "");
        String name = path.substring(path.lastIndexOf('/') + 1);
        return name.contains(".") && name.matches("[-a-zA-Z0-9_.()%]+")
                ? name.substring(name.lastIndexOf('.') + 1) : "";
    }
}
