package android.net;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

public class MailTo {
    public static final String MAILTO_SCHEME = "mailto:";

    private final Map<String, String> headers = new HashMap<>();

    private MailTo() {}

    public static boolean isMailTo(String url) {
        return url != null && url.startsWith(MAILTO_SCHEME);
    }

    public static MailTo parse(String url) {
        if (!isMailTo(Objects.requireNonNull(url))) {
            throw new ParseException("Not a mailto scheme");
        }
        Uri rest = Uri.parse(url.substring(MAILTO_SCHEME.length()));
        MailTo mail = new MailTo();
        for (String pair : rest.getQuery() == null ? new String[0] : rest.getQuery().split("&")) {
            String[] parts = pair.split("=");
            if (parts.length > 0) {
                mail.headers.put(Uri.decode(parts[0]).toLowerCase(Locale.ROOT),
                        parts.length > 1 ? Uri.decode(parts[1]) : null);
            }
        }
        if (rest.getPath() != null) {
            mail.headers.put("to", rest.getPath() + (mail.getTo() == null ? "" : ", " + mail.getTo()));
        }
        return mail;
    }

    public String getTo() {
        return headers.get("to");
    }

    public String getCc() {
        return headers.get("cc");
    }

    public String getSubject() {
        return headers.get("subject");
    }

    public String getBody() {
        return headers.get("body");
    }

    public Map<String, String> getHeaders() {
        return headers;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(MAILTO_SCHEME + "?");
        headers.forEach((name, value) -> text.append(Uri.encode(name) + "=" + Uri.encode(value) + "&"));
        return text.toString();
    }
}
