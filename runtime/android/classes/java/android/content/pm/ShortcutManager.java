package android.content.pm;

import dalvik.run.app.Screen;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps the app's dynamic shortcuts. There is no launcher, so none is pinned. */
public class ShortcutManager {
    private static final int MOST_SHORTCUTS = 15;
    private static final int ICON_DP = 96;

    private final Map<String, ShortcutInfo> dynamic = new LinkedHashMap<>();

    ShortcutManager() {}

    public int getMaxShortcutCountPerActivity() {
        return MOST_SHORTCUTS;
    }

    public int getIconMaxWidth() {
        return Screen.pixels(ICON_DP);
    }

    public int getIconMaxHeight() {
        return Screen.pixels(ICON_DP);
    }

    /** Only an app in the background is limited. */
    public boolean isRateLimitingActive() {
        return false;
    }

    public boolean isRequestPinShortcutSupported() {
        return false;
    }

    public List<ShortcutInfo> getPinnedShortcuts() {
        return new ArrayList<>();
    }

    public synchronized List<ShortcutInfo> getDynamicShortcuts() {
        return new ArrayList<>(dynamic.values());
    }

    public synchronized boolean setDynamicShortcuts(List<ShortcutInfo> shortcuts) {
        dynamic.clear();
        return addDynamicShortcuts(shortcuts);
    }

    public synchronized boolean addDynamicShortcuts(List<ShortcutInfo> shortcuts) {
        if (Stream.concat(dynamic.values().stream(), shortcuts.stream()).map(ShortcutInfo::getId).distinct()
                .count() > MOST_SHORTCUTS) {
            throw new IllegalArgumentException("Max number of dynamic shortcuts exceeded");
        }
        shortcuts.forEach(shortcut -> dynamic.put(shortcut.getId(), shortcut));
        return true;
    }

    /** If there is no room, the one that ranks last goes. */
    public synchronized void pushDynamicShortcut(ShortcutInfo shortcut) {
        if (dynamic.size() == MOST_SHORTCUTS && !dynamic.containsKey(shortcut.getId())) {
            dynamic.remove(Collections.max(dynamic.values(), Comparator.comparingInt(ShortcutInfo::getRank)).getId());
        }
        dynamic.put(shortcut.getId(), shortcut);
    }

    public synchronized void removeDynamicShortcuts(List<String> ids) {
        ids.forEach(dynamic::remove);
    }

    public synchronized void removeAllDynamicShortcuts() {
        dynamic.clear();
    }
}
