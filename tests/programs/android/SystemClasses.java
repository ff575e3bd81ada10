// stderr: Tag: a warning
import android.os.*;
import android.text.TextUtils;
import android.util.Log;

/** TextUtils, Build, SystemClock and Log. */
public class SystemClasses {
    public static void main(String[] args) throws Exception {
        System.out.println(TextUtils.isEmpty(null) + " " + TextUtils.equals(new StringBuilder("a"), "a"));
        System.out.println(TextUtils.split("", ",").length + " " + TextUtils.join("|", TextUtils.split("a,,b,", ",")));
        System.out.println(TextUtils.isDigitsOnly("") + " " + TextUtils.htmlEncode("<'&'>"));
        System.out.println(Build.VERSION.class.getField("SDK_INT").get(null));
        long before = SystemClock.uptimeMillis();
        Thread.currentThread().interrupt();
        SystemClock.sleep(20);
        System.out.println((SystemClock.uptimeMillis() - before >= 20) + " " + Thread.interrupted());
        Log.w("Tag", "a warning");
    }
}
