package dalvik.run.app;

import android.content.ComponentName;
import android.content.IntentFilter;
import android.content.pm.ComponentInfo;
import android.os.Bundle;
import java.util.List;

/** An activity, receiver, service or provider, as its manifest declares it. */
public record Component(Kind kind, ComponentInfo info, List<IntentFilter> filters, Bundle properties) {
    public enum Kind { ACTIVITY, RECEIVER, SERVICE, PROVIDER }

    public ComponentName name() {
        return new ComponentName(info.packageName, info.name);
    }
}
