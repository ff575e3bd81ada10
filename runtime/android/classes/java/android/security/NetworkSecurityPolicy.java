package android.security;

import android.app.ActivityThread;
import android.content.Context;
import android.content.pm.ApplicationInfo;
import android.content.res.XmlResourceParser;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** Whether the app allows itself unencrypted traffic, by its manifest or its network security configuration. */
public class NetworkSecurityPolicy {
    private static NetworkSecurityPolicy instance;

    private boolean permitsOthers;
    /** By host, and by domain with a dot before it. Null stands for the base configuration, which may come later in the file. */
    private final Map<String, Boolean> permits = new HashMap<>();

    private NetworkSecurityPolicy(Context context) {
        ApplicationInfo app = context.getApplicationInfo();
        if (app.networkSecurityConfigRes == 0) {
            permitsOthers = (app.flags & ApplicationInfo.FLAG_USES_CLEARTEXT_TRAFFIC) != 0;
            return;
        }
        permitsOthers = app.targetSdkVersion < 28;
        try (XmlResourceParser parser = context.getResources().getXml(app.networkSecurityConfigRes)) {
            read(parser);
        } catch (IOException | XmlPullParserException cause) {
            throw new RuntimeException("Failed to parse XML configuration from " + context.getResources().getResourceEntryName(app.networkSecurityConfigRes), cause);
        }
        permits.replaceAll((host, said) -> said == null ? permitsOthers : said);
    }

    public static synchronized NetworkSecurityPolicy getInstance() {
        if (instance == null) {
            instance = new NetworkSecurityPolicy(ActivityThread.appContext());
        }
        return instance;
    }

    private void read(XmlResourceParser parser) throws IOException, XmlPullParserException {
        // What each open domain-config says, or has from the one around it. It is empty if none has said anything.
        Deque<String> said = new ArrayDeque<>();
        for (int event = parser.next(); event != XmlPullParser.END_DOCUMENT; event = parser.next()) {
            if (event == XmlPullParser.END_TAG && parser.getName().equals("domain-config")) {
                said.pop();
            } else if (event == XmlPullParser.START_TAG) {
                String value = parser.getAttributeValue(null, "cleartextTrafficPermitted");
                switch (parser.getName()) {
                    case "base-config" -> permitsOthers = value == null ? permitsOthers : Boolean.parseBoolean(value);
                    case "domain-config" -> said.push(value != null ? value : said.isEmpty() ? "" : said.peek());
                    case "domain" -> readDomain(parser, said.isEmpty() || said.peek().isEmpty() ? null : Boolean.valueOf(said.peek()));
                    default -> { }
                }
            }
        }
    }

    private void readDomain(XmlResourceParser parser, Boolean isPermitted) throws IOException, XmlPullParserException {
        boolean hasSubdomains = parser.getAttributeBooleanValue(null, "includeSubdomains", false);
        String host = parser.nextText().trim().toLowerCase(Locale.ROOT);
        permits.put(host, isPermitted);
        if (hasSubdomains) {
            permits.put("." + host, isPermitted);
        }
    }

    public boolean isCleartextTrafficPermitted() {
        return permitsOthers && !permits.containsValue(false);
    }

    public boolean isCleartextTrafficPermitted(String hostname) {
        String host = hostname == null ? "" : hostname.toLowerCase(Locale.ROOT);
        host = host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
        for (int from = 0; from >= 0; from = host.indexOf('.', from + 1)) {
            Boolean isPermitted = permits.get(host.substring(from));
            if (isPermitted != null) {
                return isPermitted;
            }
        }
        return permitsOthers;
    }
}
