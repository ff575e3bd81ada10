package android.content;

import android.graphics.Rect;
import android.net.Uri;
import android.os.Bundle;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An intent as a URI, such as {@code intent://host/#Intent;scheme=https;S.name=value;end}. */
final class IntentUris {
    private static final String START = "#Intent;";
    private static final String APP_SCHEME = "android-app:";
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z0-9.+-]+):");
    /** A package, and then perhaps a scheme, an authority and the rest. */
    private static final Pattern APP_URI =
            Pattern.compile("android-app://([^/]*)(?:/(?=.)([^/]*)(?:/([^/]*)(/.*)|/.*)?|/)?");
    private static final Map<Class<?>, String> EXTRA_PREFIXES = Map.of(
            String.class, "S.", Boolean.class, "B.", Byte.class, "b.", Character.class, "c.", Double.class, "d.",
            Float.class, "f.", Integer.class, "i.", Long.class, "l.", Short.class, "s.");

    private IntentUris() {}

    static String format(Intent intent, int flags) {
        if ((flags & Intent.URI_ANDROID_APP_SCHEME) != 0) {
            return formatForApp(intent);
        }
        String data = Objects.toString(intent.getData(), "");
        String scheme = null;
        if ((flags & Intent.URI_INTENT_SCHEME) != 0) {
            Matcher start = SCHEME.matcher(data);
            scheme = start.lookingAt() ? start.group(1) : null;
            if (scheme != null || intent.getData() == null) {
                data = "intent:" + (scheme == null ? "" : data.substring(start.end()));
            }
        }
        return data + fragment(intent, scheme, Intent.ACTION_VIEW, null);
    }

    private static String formatForApp(Intent intent) {
        if (intent.getPackage() == null) {
            throw new IllegalArgumentException(
                    "Intent must include an explicit package name to build an android-app: " + intent);
        }
        String text = APP_SCHEME + "//" + intent.getPackage();
        if (intent.getScheme() == null) {
            return text + fragment(intent, null, Intent.ACTION_MAIN, intent.getPackage());
        }
        text += "/" + intent.getScheme();
        if (intent.getData().getEncodedAuthority() != null) {
            text += intent.getDataString().substring(intent.getScheme().length() + ":/".length());
        }
        return text + fragment(intent, null, Intent.ACTION_VIEW, intent.getPackage());
    }

    private static String fragment(Intent intent, String scheme, String usualAction, String usualPackage) {
        String fields = fields(intent, scheme, usualAction, usualPackage);
        if (intent.getSelector() != null) {
            fields += "SEL;" + fields(intent.getSelector(), intent.getSelector().getScheme(), null, null);
        }
        return fields.isEmpty() ? "" : START + fields + "end";
    }

    private static String fields(Intent intent, String scheme, String usualAction, String usualPackage) {
        StringBuilder text = new StringBuilder();
        add(text, "scheme", scheme, null);
        add(text, "action", Objects.equals(intent.getAction(), usualAction) ? null : intent.getAction(), null);
        if (intent.getCategories() != null) {
            intent.getCategories().forEach(category -> add(text, "category", category, null));
        }
        add(text, "type", intent.getType(), "/");
        add(text, "identifier", intent.getIdentifier(), "/");
        add(text, "launchFlags", intent.getFlags() == 0 ? null : "0x" + Integer.toHexString(intent.getFlags()), null);
        add(text, "package", Objects.equals(intent.getPackage(), usualPackage) ? null : intent.getPackage(), null);
        add(text, "component", intent.getComponent() == null ? null : intent.getComponent().flattenToShortString(),
                "/");
        add(text, "sourceBounds", intent.getSourceBounds() == null ? null : intent.getSourceBounds().flattenToString(),
                null);
        Bundle extras = Objects.requireNonNullElseGet(intent.getExtras(), Bundle::new);
        for (String key : extras.keySet()) {
            Object value = extras.get(key);
            if (value != null && EXTRA_PREFIXES.containsKey(value.getClass())) {
                add(text, EXTRA_PREFIXES.get(value.getClass()) + Uri.encode(key), value.toString(), null);
            }
        }
        return text.toString();
    }

    private static void add(StringBuilder text, String name, String value, String allowed) {
        if (value != null) {
            text.append(name).append('=').append(Uri.encode(value, allowed)).append(';');
        }
    }

    static Intent parse(String uri, int flags) throws URISyntaxException {
        boolean isForApp = uri.startsWith(APP_SCHEME);
        int mark = uri.lastIndexOf('#');
        boolean hasFields = uri.startsWith(START, mark);
        boolean needsScheme = (flags & (Intent.URI_INTENT_SCHEME | Intent.URI_ANDROID_APP_SCHEME)) != 0;
        if (!isForApp && (!hasFields || needsScheme && !uri.startsWith("intent:"))) {
            return new Intent(Intent.ACTION_VIEW, Uri.parse(uri));
        }
        Intent intent = new Intent();
        String scheme = hasFields ? parseFields(uri, mark + START.length(), intent) : null;
        if ((flags & Intent.URI_ALLOW_UNSAFE) == 0) {
            intent.removeFlags(Intent.GRANT_FLAGS);
        }
        String data = hasFields ? uri.substring(0, mark) : uri;
        if (isForApp) {
            data = parseApp(data, intent);
        } else if (data.startsWith("intent:")) {
            data = (scheme == null ? "" : scheme + ":") + data.substring("intent:".length());
        }
        if (intent.getAction() == null) {
            intent.setAction(isForApp && data.isEmpty() ? Intent.ACTION_MAIN : Intent.ACTION_VIEW);
        }
        return data.isEmpty() ? intent : intent.setDataAndType(Uri.parse(data), intent.getType());
    }

    /** Sets the package, and returns the data. */
    private static String parseApp(String uri, Intent intent) {
        Matcher parts = APP_URI.matcher(uri);
        if (!parts.matches()) {
            return "";
        }
        intent.setSelector(null);
        intent.setPackage(parts.group(1));
        if (parts.group(2) == null) {
            return "";
        }
        return parts.group(2) + ":" + (parts.group(3) == null ? "" : "//" + parts.group(3) + parts.group(4));
    }

    /** Returns the scheme of the data, if one is given. */
    private static String parseFields(String uri, int start, Intent intent) throws URISyntaxException {
        String scheme = null;
        for (int at = start; !uri.startsWith("end", at); at = uri.indexOf(';', at) + 1) {
            String[] field = uri.substring(at, Math.max(uri.indexOf(';', at), at)).split("=", 2);
            if (field[0].equals("SEL")) {
                Intent selector = new Intent();
                String selected = parseFields(uri, at + "SEL;".length(), selector);
                selector.setDataAndType(selected == null ? null : Uri.parse(selected + ":"), selector.getType());
                intent.setSelector(intent.getPackage() == null ? selector : null);
                break;
            }
            if (field.length < 2) {
                throw new URISyntaxException(uri, "illegal Intent URI format", at);
            }
            if (field[0].equals("scheme")) {
                scheme = Uri.decode(field[1]);
            } else if (!set(intent, field[0], Uri.decode(field[1]))) {
                throw new URISyntaxException(uri, "unknown EXTRA type", at);
            }
        }
        return scheme;
    }

    private static boolean set(Intent intent, String name, String value) {
        boolean isExtra = name.indexOf('.') == 1;
        String key = isExtra ? Uri.decode(name.substring(2)) : null;
        switch (isExtra ? name.substring(0, 2) : name) {
            case "action" -> intent.setAction(value);
            case "category" -> intent.addCategory(value);
            case "type" -> intent.setType(value);
            case "identifier" -> intent.setIdentifier(value);
            case "launchFlags" -> intent.setFlags(Integer.decode(value));
            case "package" -> intent.setPackage(value);
            case "component" -> intent.setComponent(ComponentName.unflattenFromString(value));
            case "sourceBounds" -> intent.setSourceBounds(Rect.unflattenFromString(value));
            case "S." -> intent.putExtra(key, value);
            case "B." -> intent.putExtra(key, Boolean.parseBoolean(value));
            case "b." -> intent.putExtra(key, Byte.parseByte(value));
            case "c." -> intent.putExtra(key, value.charAt(0));
            case "d." -> intent.putExtra(key, Double.parseDouble(value));
            case "f." -> intent.putExtra(key, Float.parseFloat(value));
            case "i." -> intent.putExtra(key, Integer.parseInt(value));
            case "l." -> intent.putExtra(key, Long.parseLong(value));
            case "s." -> intent.putExtra(key, Short.parseShort(value));
            default -> {
                return false;
            }
        }
        return true;
    }
}
