//! Standing in for `java`, `dalvikvm` and `app_process`: their command lines, and `java.home`.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use dalvik_tests::{executable, in_repository};
use libtest_mimic::Trial;

use crate::command_line::Case;
use crate::{compilers, process};

const PACKING: &str = "
    jar -cfe app.jar Launched Launched.class && jar -cf plain.jar Launched.class
    touch AndroidManifest.xml && jar -cfe app.apk Launched Launched.class AndroidManifest.xml
    echo 'Launcher-Agent-Class: Agent' > agent && jar -cfem agent.jar Launched agent Launched.class
    mkdir lib apps && cp app.jar lib/b.jar && cp plain.jar lib/a.JAR && cp app.jar lib/c.zip && cp app.apk apps/app.jar";

static FILES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("launcher");
    let _ = std::fs::remove_dir_all(&folder);
    process::javac(&in_repository("tests/runner/sources/Launched.java"), &folder).unwrap();
    process::succeed(Command::new("sh").current_dir(&folder).args(["-ec", PACKING])).unwrap();
    let class = std::fs::read(folder.join("Launched.class")).unwrap();
    std::fs::write(folder.join("app.dex"), dalvik_dexer::translate(&class).unwrap()).unwrap();
    std::fs::create_dir(folder.join("bin")).unwrap();
    for name in ["dalvik-run", "java", "dalvikvm64"] {
        symlink(executable(), folder.join("bin").join(name)).unwrap();
    }
    folder
});

/// Each is a script for `sh`, in a folder of its own.
#[rustfmt::skip]
const COMMAND_LINES: &[Case] = &[
    ("-jar is the whole class path", "dalvik-run -cp lib/b.jar -jar -Da=1 app.jar java.class.path a -jar", 0, "app.jar|1|-jar\n", ""),
    ("-jar needs a Main-Class", "dalvik-run -jar plain.jar", 2, "", "plain.jar: no main manifest attribute"),
    ("a JAR's agent is refused", "dalvik-run -jar agent.jar", 2, "", "agent.jar: its manifest has a Launcher-Agent-Class"),
    ("the class path is the working folder", "dalvik-run Launched java.class.path sun.java.command", 0, ".|Launched java.class.path sun.java.command\n", ""),
    ("CLASSPATH is the class path", "CLASSPATH=none:app.jar dalvik-run Launched java.class.path", 0, "none:app.jar\n", ""),
    ("-cp overrides CLASSPATH", "CLASSPATH=app.jar dalvik-run -cp app.dex Launched java.class.path", 0, "app.dex\n", ""),
    ("CLASSPATH does not follow a file", "CLASSPATH=app.apk dalvik-run app.dex java.class.path sandboxed", 0, "app.dex|false\n", ""),
    ("stars are replaced", "dalvik-run -cp 'none/*:lib/*:bin/*' Launched java.class.path 2>&1", 0, "none/*:lib/a.JAR:lib/b.jar:bin/*\n", ""),
    ("a slash may follow a JAR", "dalvik-run -cp app.jar/ Launched a 2>&1", 0, "a\n", ""),
    ("an unusable entry is named", "dalvik-run -cp agent:app.jar Launched a", 0, "a\n", "warning: agent: this is text"),
    ("a missing entry is named with a missing class", "dalvik-run -cp ap.jar Launched", 2, "", "no class Launched\n  ap.jar: cannot be read"),
    ("a missing entry is named in other modes", "dalvik-run -cp ap.jar --verify app.dex", 0, "", "warning: ap.jar: cannot be read"),
    ("as java, a name is a class", "touch Launched; java Launched a", 0, "a\n", ""),
    ("as java, a source file runs", "echo 'class A { public static void main(String[] a) throws Exception { Launched.main(a); } }' > A.java; java -cp app.jar A.java a", 0, "a\n", ""),
    ("dalvikvm's line works", "dalvikvm64 -Ximage:boot.art -Xcompiler-option --debuggable -Xusejit:false -cp app.dex Launched a", 0, "a\n", ""),
    ("app_process's lines work", "CLASSPATH=app.dex dalvik-run /system/bin --nice-name=x Launched a; dalvik-run -Djava.class.path=app.dex / Launched b", 0, "a\nb\n", ""),
    ("a zygote is refused", "CLASSPATH=app.dex dalvik-run /system/bin --zygote Launched", 2, "", "--zygote is not supported"),

    ("an APK is sandboxed however it is named", "echo app.apk > f; dalvik-run -jar app.apk sandboxed; dalvik-run @f sandboxed; java -cp 'apps/*' Launched sandboxed; CLASSPATH=app.apk java Launched sandboxed; _JAVA_OPTIONS=-Djava.class.path=app.apk java Launched sandboxed", 0, "true\ntrue\ntrue\ntrue\ntrue\n", ""),
    ("a variable cannot lift the sandbox", "JDK_JAVA_OPTIONS=--no-sandbox dalvik-run app.apk sandboxed", 2, "", "JDK_JAVA_OPTIONS: --no-sandbox can be given only on the command line"),

    ("a file holds options", "echo '-Da=\"b c\" # note' > f; echo app.jar > g; dalvik-run @f -cp @g Launched a @f", 0, "b c|@f\n", ""),
    ("a file may hold the program's arguments", "echo '-jar app.jar a @f' > f; dalvik-run @f @f", 0, "a|@f|@f\n", ""),
    ("a file may come from Windows", r"printf '\357\273\277-Da=1\r\n' > f; printf '\377\376-\0D\0b\0=\0\351\0\r\0\n\0' > g; dalvik-run @f @g app.jar a b", 0, "1|é\n", ""),
    ("a name may start with @", "cp app.jar @a; dalvik-run @@a 1; dalvik-run -- @a 2; dalvik-run --disable-@files @a 3", 0, "1\n2\n3\n", ""),
    ("a missing file of options is named", "dalvik-run @none", 2, "", "none: cannot be read as a file of arguments"),
    ("a binary file of options is named", "dalvik-run @app.jar", 2, "", "app.jar: cannot be read as a file of arguments: it is not text"),
    ("variables have java's order", "export JAVA_TOOL_OPTIONS='-Da=1 -Db=1 -Dc=1 -Dd=1' JDK_JAVA_OPTIONS='-Db=\"2 2\" -Dc=2' _JAVA_OPTIONS=-Dd=4; dalvik-run -Dc=3 -Dd=3 app.jar a b c d", 0, "1|2 2|3|4\n", "Picked up JAVA_TOOL_OPTIONS: -Da=1"),
    ("variables are only for a main method", "JAVA_TOOL_OPTIONS=-Da=1 dalvik-run --call Launched.answer app.jar a 2>&1", 0, "a\n", ""),
    ("a variable names no program", "JDK_JAVA_OPTIONS=app.jar dalvik-run a", 2, "", "JDK_JAVA_OPTIONS: it may hold only options"),
    ("a variable's quote must close", "JAVA_TOOL_OPTIONS='\"-Da' dalvik-run app.jar", 2, "", "JAVA_TOOL_OPTIONS: a quote is not closed"),

    ("-version is java's", "dalvik-run -version app.jar a", 0, "", "openjdk version \"17."),
    ("-showversion goes on", "dalvik-run -showversion app.jar a", 0, "a\n", "64-Bit VM"),
    ("--version follows the command's name", "for name in java dalvik-run; do $name --version | sed 's/ .*//;q'; done", 0, "openjdk\ndalvik-run\n", ""),
    ("settings are shown", "dalvik-run -Da=1 -XshowSettings app.jar a", 0, "1\n", "\n    a = 1\n"),
    ("modules are listed", "dalvik-run --list-modules | sed 's/@17.*//;q'", 0, "java.base\n", ""),
    ("tuning is accepted", "dalvik-run -server -Xmn8m -XX:+UseG1GC --add-opens a/b=c --add-modules=java.sql,ALL-SYSTEM -Xint -cp . Launched options 2>&1", 0, "[-Xmn8m, -XX:+UseG1GC, --add-opens=a/b=c, --add-modules=java.sql,ALL-SYSTEM, -Xint]\n", ""),
    ("limits are heeded", "dalvik-run -XX:MaxHeapSize=64m -XX:MaxRAMPercentage=50 -XX:ActiveProcessorCount=77 app.jar heap processors", 0, "64|77\n", ""),
    ("a percentage sizes the heap", "of() { dalvik-run -XX:MaxRAMPercentage=$1 app.jar heap; }; echo $(( ($(of 10) * 10 / $(of 2.5) + 5) / 10 ))", 0, "4\n", ""),
    ("a full heap can end the process", "dalvik-run -Xmx32m -XX:+ExitOnOutOfMemoryError app.jar fill", 3, "Terminating due to java.lang.OutOfMemoryError: Java heap space\n", ""),
    ("a report that is not written is named", "dalvik-run -Xloggc:log app.jar a", 0, "a\n", "warning: -Xloggc:log is ignored"),
    ("an agent is refused", "dalvik-run -javaagent:a.jar app.jar", 2, "", "-javaagent:a.jar is not supported"),
    ("a module path is a class path", "dalvik-run --module-path lib:app.dex --add-modules b -cp none Launched java.class.path", 0, "lib/b.jar:app.dex:none\n", ""),
    ("a boot class path is a class path", "dalvik-run -Xbootclasspath/a:app.apk -cp none Launched sandboxed", 0, "true\n", "warning: -Xbootclasspath/a:app.apk goes on the class path"),
    ("a named module is refused", "dalvik-run -p lib -m a/b", 2, "", "-m is not supported: there is no module system"),
    ("a missing module is refused", "dalvik-run --add-modules java.sql,jdk.jfr app.jar", 2, "", "has no module jdk.jfr"),
    ("a management agent is refused", "dalvik-run -Dcom.sun.management.jmxremote.port=0 app.jar", 2, "", "there is no management agent"),
    ("a security manager is refused", "dalvik-run -Djava.security.manager app.jar", 2, "", "-Djava.security.manager is not supported"),
    ("a manager that needs a policy cannot be installed", "dalvik-run app.jar manager", 1, "", "UnsupportedOperationException: dalvik-run has no security policy"),
    ("no manager can be installed in the sandbox", "dalvik-run --android=off app.apk manager", 1, "", "no security manager can be installed in the sandbox"),
    ("unknown options can be ignored", "dalvik-run -Xpast -XX:+IgnoreUnrecognizedVMOptions app.jar a", 0, "a\n", ""),
];

#[rustfmt::skip]
const HOMES: &[Case] = &[
    ("the library's own reading makes no home", "dalvik-run app.jar zones; test ! -e cache/dalvik-run/home", 0, "false\n", ""),
    ("asking for the home makes it", "$(dalvik-run app.jar java.home)/bin/java Launched a", 0, "a\n", ""),
    ("showing the settings makes it", "$(java -XshowSettings:properties -version 2>&1 | sed -n 's/ *java.home = //p')/bin/java Launched a", 0, "a\n", ""),
    ("examining the home makes it", "dalvik-run app.jar home-is-folder; ls cache/dalvik-run/home/*/bin", 0, "true\njava\n", ""),
    ("starting its java makes it", "dalvik-run app.jar fork", 0, "child\n0\n", ""),
    ("the sandbox makes no home", "dalvik-run --android=off app.apk java.home home-is-folder zones; test ! -e cache", 0, "/dalvik-run/jdk|true|false\n", ""),
    ("many make the home at once", "for n in 1 2 3 4 5 6; do dalvik-run app.jar fork & done | sort -u; find cache -name '.tmp*'", 0, "0\nchild\n", ""),
    ("a damaged home is mended", "home=$(dalvik-run --java-home); cp -a $home whole; cd $home; chmod +w release lib/tzdb.dat; echo > lib/tzdb.dat; printf x 1<> release; rm -f lib/modules; mkdir lib/modules; ln -sf /bin/false bin/java; cd $OLDPWD; dalvik-run app.jar zones fork; diff -r --no-dereference whole $home", 0, "child\nfalse|0\n", ""),
    ("an old home is removed", "home=cache/dalvik-run/home; mkdir -p $home/old/bin $home/young/bin $home/other/bin; ln -s /gone $home/old/bin/java; ln -s /gone $home/young/bin/java; ln -s /bin/sh $home/other/bin/java; touch -hd 2020-01-01 $home/o*/bin/java; dalvik-run --java-home >/dev/null; ls $home | grep -v -", 0, "other\nyoung\n", ""),
    ("with no cache the home is temporary", "XDG_CACHE_HOME=$PWD/app.jar TMPDIR=$PWD dalvik-run app.jar fork; stat -c %a dalvik-run-*", 0, "child\n0\n700\n", ""),
    ("a home that others can write is refused", "mkdir -m 777 dalvik-run-$(id -u); XDG_CACHE_HOME=$PWD/app.jar TMPDIR=$PWD dalvik-run --java-home", 2, "", "permission denied"),
    ("the JDK's tools read the home", "home=$(dalvik-run --java-home); echo 'class A { long a = java.sql.Types.BLOB + java.util.List.of(\"\").get(0).length(); }' > A.java; javac -J-XX:TieredStopAtLevel=1 --system $home A.java; ls A.class", 0, "A.class\n", ""),
    ("D8 makes a file that then runs", "mkdir out; dalvik-run -cp \"$D8\" com.android.tools.r8.D8 --lib $(dalvik-run --java-home) --output out app.jar 2>&1; dalvik-run out/classes.dex a fork", 0, "child\na|0\n", ""),
];

fn trial(&(name, script, status, stdout, stderr): &Case) -> Trial {
    Trial::test(format!("launcher::{name}"), move || {
        let folder = tempfile::tempdir()?;
        process::succeed(Command::new("cp").arg("-a").arg(FILES.join(".")).arg(folder.path()))?;
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(&folder).env_clear();
        shell.env("PATH", format!("{}/bin:{}", FILES.display(), std::env::var("PATH")?));
        shell.env("XDG_CACHE_HOME", folder.path().join("cache"));
        if script.contains("$D8") {
            shell.env("D8", compilers::d8()?);
        }
        let output = shell.output()?;
        let [printed, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!((output.status.code(), &*printed), (Some(status), stdout), "{errors}");
        assert!(errors.contains(stderr), "{stderr:?} is not in {errors:?}");
        Ok(())
    })
}

pub fn trials() -> Vec<Trial> {
    COMMAND_LINES.iter().chain(HOMES).map(trial).collect()
}
