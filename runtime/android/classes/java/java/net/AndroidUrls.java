package java.net;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import sun.net.util.IPAddressUtil;

/** How Android reads and writes a {@code URL}. */
final class AndroidUrls {
    private String authority, user, host;
    private int port;

    private AndroidUrls(URL context) {
        authority = context.getAuthority();
        user = context.getUserInfo();
        host = Objects.toString(context.getHost(), "");
        port = context.getPort();
    }

    /** {@code url} has the parts of its context so far, and {@code text} is what stands between scheme and fragment. */
    static void parse(URL url, String text) {
        AndroidUrls server = new AndroidUrls(url);
        String path = Objects.toString(url.getPath(), "");
        int mark = text.indexOf('?');
        String query = mark >= 0 ? text.substring(mark + 1) : text.startsWith("//") ? null : url.getQuery();
        String rest = mark >= 0 ? text.substring(0, mark) : text;
        if (rest.startsWith("//")) {
            int end = 2;
            while (end < rest.length() && !isSlash(rest.charAt(end))) {
                end++;
            }
            server.readAuthority(rest.substring(2, end));
            rest = rest.substring(end);
            path = "";
        }
        if (!rest.isEmpty()) {
            String folder = path.substring(0, path.lastIndexOf('/') + 1);
            path = isSlash(rest.charAt(0)) ? rest : (folder.isEmpty() && server.authority != null ? "/" : folder) + rest;
        }
        url.set(url.getProtocol(), server.host, server.port, server.authority, server.user, withoutDots(path), query, url.getRef());
    }

    private static boolean isSlash(char c) {
        return c == '/' || c == '\\';
    }

    private void readAuthority(String text) {
        authority = text;
        int at = text.indexOf('@');
        if (at != text.lastIndexOf('@')) {
            user = null;
            host = "";
            return;
        }
        user = at < 0 ? null : text.substring(0, at);
        String address = text.substring(at + 1);
        int end = address.startsWith("[") ? endOfIpv6(address) : address.contains(":") ? address.indexOf(':') : address.length();
        host = address.substring(0, end);
        String digits = address.substring(Math.min(end + 1, address.length()));
        if (!digits.isEmpty() && !host.startsWith("[") && (digits.charAt(0) < '0' || digits.charAt(0) > '9')) {
            throw new IllegalArgumentException("invalid port: " + digits);
        }
        port = digits.isEmpty() ? -1 : Integer.parseInt(digits);
        if (port < -1) {
            throw new IllegalArgumentException("Invalid port number :" + port);
        }
    }

    private int endOfIpv6(String address) {
        int end = address.indexOf(']') + 1;
        if (end > 3 && !IPAddressUtil.isIPv6LiteralAddress(address.substring(1, end - 1))) {
            throw new IllegalArgumentException("Invalid host: " + address.substring(0, end));
        }
        if (end <= 3 || end < address.length() && address.charAt(end) != ':') {
            throw new IllegalArgumentException("Invalid authority field: " + authority);
        }
        return end;
    }

    /** A {@code ..} at the root is dropped, unless it ends the path. One at the start of a relative path stays. */
    private static String withoutDots(String path) {
        if (!path.contains("/.") && !path.startsWith("./")) {
            return path;
        }
        String[] segments = path.split("/", -1);
        List<String> kept = new ArrayList<>(List.of(segments[0]));
        for (int i = 1; i < segments.length; i++) {
            boolean isLast = i == segments.length - 1;
            if (segments[i].equals("..") && kept.size() > 1) {
                kept.remove(kept.size() - 1);
            } else if (!segments[i].equals(".") && !(segments[i].equals("..") && !isLast && segments[0].isEmpty())) {
                kept.add(segments[i]);
                continue;
            }
            if (isLast) {
                kept.add("");
            }
        }
        String result = String.join("/", kept);
        return result.startsWith("./") && result.length() > 2 ? result.substring(2) : result;
    }

    static String rooted(String file, String host) {
        boolean needsSlash = host != null && !host.isEmpty() && !file.isEmpty() && "/?#".indexOf(file.charAt(0)) < 0;
        return needsSlash ? "/" + file : file;
    }

    static String externalForm(URL url) {
        String authority = url.getAuthority(), file = Objects.toString(url.getFile(), "");
        // The JDK gives its jar: URLs an empty authority, which they must not show.
        boolean showsAuthority = authority != null && (!authority.isEmpty() || file.isEmpty() || file.startsWith("/"));
        return url.getProtocol() + (showsAuthority ? "://" + authority : ":") + file + (url.getRef() == null ? "" : "#" + url.getRef());
    }
}
