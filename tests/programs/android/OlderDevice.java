// The profile sets the library's defaults, and a program with no manifest targets the profile's release.
// options: --android --device /dev/stdin -Duser.home=/chosen -Djava.vm.version=1.6.0
// stdin: ro.build.version.sdk=28
// stdin: persist.sys.locale=zh-Hans-CN
// stdin: persist.sys.timezone=Asia/Shanghai
// stdin: env.CHANNEL=beta
// skip: gc eager
import java.text.DateFormat;
import java.util.Arrays;
import java.util.Date;
import java.util.Locale;
import java.util.UUID;

public class OlderDevice {
    public static void main(String[] args) {
        System.out.println(Locale.getDefault().toLanguageTag() + " " + new Date(0));
        System.out.println(DateFormat.getTimeInstance(DateFormat.SHORT).format(new Date(0)));
        for (String key : "user.language user.region user.name user.home java.vm.version".split(" ")) {
            System.out.println(key + "=" + System.getProperty(key));
        }
        System.out.println(System.getenv("CHANNEL"));
        for (int limit = -1; limit <= 3; limit++) {
            System.out.println(limit + " " + Arrays.toString("abc".split("", limit)));
        }
        System.out.println("ab".replaceAll("(a)", "$11 $x \\$"));
        System.out.println(UUID.fromString("00000000000000001-2-3-4-0000000000000000005"));
    }
}
