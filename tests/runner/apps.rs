//! Calling into an app: `--batch`, `--scan`, `--stub`, `--caller`, `--android`, `--mapping`, and their walk-through.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use dalvik_dex::AccessFlags;
use dalvik_dex::code::{BinaryOp, InvokeKind, Kind, Number, Op, Storage};
use dalvik_dex::model::{self, Code, FieldRef, Item, MethodRef, Operand, Proto, SymbolicInstruction};
use dalvik_tests::{executable, in_repository};
use libtest_mimic::Trial;

use crate::command_line::{Case, trial};
use crate::process::{self, dalvik_run};

/// What `Sites.java` is compiled against. The app is run without it.
#[rustfmt::skip]
const FRAMEWORK: &[(&str, &str, &str)] = &[
    ("app", "Activity extends android.content.Context", "public native void setTitle(String title);"),
    ("content", "Context", "public native String getPackageName(); public native android.content.res.AssetManager getAssets();"),
    ("content.res", "AssetManager", "public native String[] list(String folder);"),
    ("gone", "Debug", "public static native boolean isDebuggerConnected();"),
    ("os", "SystemClock", "public static native long uptimeMillis();"),
    ("view", "View", ""),
    ("view", "ViewConfiguration", "public static native int getTapTimeout();"),
    ("widget", "Button extends android.view.View", ""),
];

/// For `a.dex`, in which an overload of `a.a` divides by its argument at address 1.
const MAPPING: &str = "shop.Till -> a:
    int total -> a
    1:1:int shop.Money.share(int):40:40 -> a
    1:1:int split(int):12 -> a
    0:9:int other(int,int):50:50 -> a
";

static FILES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("apps");
    let _ = std::fs::remove_dir_all(&folder);
    let write = |name: &str, bytes: &[u8]| {
        std::fs::create_dir_all(folder.join(name).with_file_name("")).unwrap();
        std::fs::write(folder.join(name), bytes).unwrap();
    };
    let run = |line: &str| {
        let (program, arguments) = line.split_once(' ').unwrap();
        process::succeed(Command::new(program).current_dir(&folder).args(arguments.split(' '))).unwrap()
    };
    for (package, declaration, body) in FRAMEWORK {
        let file = format!(
            "framework/android/{}/{}.java",
            package.replace('.', "/"),
            declaration.split(' ').next().unwrap()
        );
        write(
            &file,
            format!("package android.{package}; public class {declaration} {{ {body} }}").as_bytes(),
        );
    }
    write("Sites.java", include_bytes!("sources/Sites.java"));
    write("apk/AndroidManifest.xml", b"<manifest package='test.app'/>");
    ["keys/b", "keys/a", "keys/old/c"].iter().for_each(|name| write(&format!("apk/assets/{name}"), b""));
    run("javac -XDstringConcat=inline -implicit:none -sourcepath framework -d apk Sites.java");
    run("jar -cMf app.apk -C apk .");
    run("jar -cMf app.apks app.apk");
    run("jar -cMf app.jar -C apk app");
    write("a.dex", &obfuscated());
    write("mapping.txt", MAPPING.as_bytes());
    folder
});

/// DEX with no debug information, which `javac` cannot make.
fn obfuscated() -> Vec<u8> {
    let body = [
        SymbolicInstruction::new(Op::Const, &[0], Operand::Literal(6)),
        SymbolicInstruction::new(Op::Binary(BinaryOp::Div, Number::Int), &[0, 0, 2], Operand::None),
        SymbolicInstruction::new(Op::Return(Kind::Narrow), &[0], Operand::None),
    ];
    let code = Code { registers: 3, items: body.map(Item::Instruction).into(), ..Code::default() };
    let method = |proto: &str| {
        model::Method::new("a".into(), Proto(proto.into()), AccessFlags::STATIC, Some(code.clone()))
    };
    let mut class = model::Class::new("La;".into(), AccessFlags::PUBLIC, Some("Ljava/lang/Object;".into()));
    class.methods.extend(["(I)I", "(II)I"].map(method));
    class.fields.push(model::Field::new("a".into(), "I".into(), AccessFlags::STATIC));
    class.methods.push(prying());
    dalvik_dex::write::write_file(&[class]).unwrap()
}

/// Passes on a private field of the library, which no program may read.
fn prying() -> model::Method {
    let field = FieldRef::new("Ljava/lang/String;", "serialVersionUID", "J");
    let callee = MethodRef::new("Ljava/lang/Long;", "signum", Proto("(J)I".into()));
    let body = [
        SymbolicInstruction::new(Op::StaticGet(Storage::Wide), &[0], Operand::Field(field.into())),
        SymbolicInstruction::new(Op::Invoke(InvokeKind::Static), &[0, 1], Operand::Method(callee.into())),
        SymbolicInstruction::new(Op::ReturnVoid, &[], Operand::None),
    ];
    let code = Code { registers: 2, items: body.map(Item::Instruction).into(), ..Code::default() };
    model::Method::new("b".into(), Proto("()V".into()), AccessFlags::STATIC, Some(code))
}

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("an APK has Android's top frame", "--caller x.Y.z --call app.Calls.stack app.apk", 0, "[getThreadStackTrace, getStackTrace, stack, z]\n", ""),
    ("looking like Android can be turned off", "--android=off --call app.Calls.stack app.apk", 0, "[getStackTrace, stack]\n", ""),
    ("a JAR gets no stand-ins", "--call app.Constant.twice app.jar a", 2, "", "android/app/Activity"),
    ("a JAR can ask for stand-ins", "--android --stub app.Constant.<clinit> --call app.Constant.twice app.jar a", 0, "aa\n", ""),
    ("a stack walker sees the posed caller", "--caller Lapp/Keyed;->open(I)I --call app.Calls.walked app.apk", 0, "app.Keyed\n", ""),
    ("a malformed caller is refused", "--caller nobody --call app.Calls.stack app.apk", 2, "", "the caller 'nobody' does not name a method"),
    ("a caller needs a call", "--caller a.B.c --batch app.apk", 2, "", "--caller cannot be combined"),
    ("a stand-in fails by name", "--call app.Calls.titled app.apk", 1, "", "No virtual method setTitle(Ljava/lang/String;)V"),
    ("a stand-in's method has a stub suggested", "--call app.Calls.titled app.apk", 1, "", "add --stub android.app.Activity.setTitle\n"),
    ("a stand-in's method can be stubbed", "--stub android.app.Activity.setTitle --call app.Calls.titled app.apk", 0, "titled\n", ""),
    ("a missing class has a stub suggested", "--call app.Calls.debugged app.apk", 1, "", "--stub android.gone.Debug.isDebuggerConnected=<value>"),
    ("a missing class can be stubbed", "--sandbox --stub android.gone.Debug.isDebuggerConnected=true --call app.Calls.debugged app.apk", 0, "true\n", ""),
    ("a stub's value is checked", "--stub app.Calls.input=x --call app.Calls.input app.apk", 2, "", "--stub app.Calls.input: 'x' cannot be read as int"),
    ("a void stub takes no value", "--stub app.Calls.quit=1 --call app.Calls.quit app.apk", 2, "", "takes no value"),
    ("an overloaded stub is refused", "--stub app.Calls.echo --call app.Calls.input app.apk", 2, "", "is ambiguous"),
    ("stand-ins pass for their supertypes", "--sandbox --jit=eager --call app.Calls.passed app.apk", 0, "test.app other plain\n", ""),
    ("a context may be left out", "--sandbox --call app.Calls.assets app.apks keys", 0, "[\"a\",\"b\",\"old\"]\n", ""),
    ("a context may be named", "--call app.Calls.name app.apk context", 0, "test.app\n", ""),
    ("a context makes up no package", "--android --call app.Calls.name app.jar", 1, "", "app.jar: there is no AndroidManifest.xml"),
    ("a frame with no line has its address", "--call a.a(int) a.dex 0", 1, "", "\tat a.a(Unknown Source:1)\n"),
    ("a mapping restores inlined frames", "--mapping mapping.txt --call shop.Till.split a.dex 0", 1, "", "zero\n\tat shop.Money.share(Money.java:40)\n\tat shop.Till.split(Till.java:12)\n"),
    ("a mapping tells overloads apart", "--mapping mapping.txt --call shop.Till.other a.dex 1 0", 1, "", "zero\n\tat shop.Till.other(Till.java:50)\n"),
    ("a mapping says where a method went", "--mapping mapping.txt --call shop.Money.share a.dex 0", 2, "", "inlined into\n  shop.Till.split(int)"),
    ("a mapping names traced methods", "--mapping mapping.txt --trace *.split --call shop.Till.split a.dex 2", 0, "3\n", "<- shop.Till.split = 3"),
    ("a mapping names stubs", "--mapping mapping.txt --stub shop.Till.split=9 --call shop.Till.split a.dex 0", 0, "9\n", ""),
    ("a mapping names a list", "--mapping mapping.txt --list a.dex split", 0, "shop.Till\n  static int split(int)\n", ""),
    ("a bad mapping is named", "--mapping Sites.java --list a.dex", 2, "", "Sites.java: line 1: expected a class"),
    ("a scan reads no private field of the library", "--scan java.lang.Long.signum a.dex", 0, "{\"caller\":\"La;->b()V\",\"offset\":2,\"message\":\"argument 0 depends on Ljava/lang/String;->serialVersionUID:J\",\"error\":\"not constant\"}\n", ""),
    ("a scan says if it finds nothing", "--scan app.Calls.quit app.apk", 0, "", "nothing calls void app.Calls.quit()"),
];

/// Each request, and how its answer starts.
#[rustfmt::skip]
const EXCHANGES: &[(&str, &str)] = &[
    ("\u{feff}{\"call\":\"app.Calls.echo\",\"args\":[\"\\u0000\\n\\udc00é\"]}\r\n", r#"{"result":"\u0000\u000a\udc00\u00e9"}"#),
    (r#"{"call":"app.Calls.echo","args":["1"]}"#, r#"{"result":"1"}"#),
    (r#"{"call":"app.Calls.echo","args":[1]}"#, r#"{"result":"int"}"#),
    (r#"{"call":"app.Calls.bytes","args":[["a","b"]]}"#, r#"{"result":"hex:6162"}"#),
    (r#"{"call":"app.Calls.input"}"#, r#"{"result":-1}"#),
    (r#"{"set":"app.Calls.note","value":"set"}"#, r#"{"result":null}"#),
    (r#"{"call":"app.Calls.note"}"#, r#"{"result":"set"}"#),
    (r#"{"call":"app.Calls.quit"}"#, r#"{"error":"java.lang.SecurityException","message":"the program may not exit between requests","hint":"to get past this, add --stub java.lang.System.exit"}"#),
    (r#"{"call":"app.Sites.forever","args":[1],"timeout":0.05,"caller":"a.B.c"}"#, r#"{"error":"timeout""#),
    (r#"{"call":"app.Calls.stack"}"#, r#"{"result":"[getThreadStackTrace, getStackTrace, stack]"}"#),
    (r#"{"set":"app.Calls.count","value":"x"}"#, r#"{"error":"request","message":"'x' cannot be read as int"}"#),
    (r#"{"get":"app.Calls.cuont"}"#, r#"{"error":"request","message":"app.Calls has no field cuont; did you mean count?"}"#),
    (r#"{"get":"app.Calls.count","args":[]}"#, r#"{"error":"request","message":"this request has no use for \"args\""}"#),
    (r#"{"get":"app.Calls.count","call":"a.b"}"#, r#"{"error":"request","message":"a request has exactly one"#),
    (r#"{"get":"app.Calls.count","timeout":-1}"#, r#"{"error":"request","message":"\"timeout\" takes seconds"#),
    ("[1]", r#"{"error":"request","message":"the request is not a JSON object"#),
    (r#"{"get":"Lapp/Calls;->count:I"}"#, r#"{"result":0}"#),
];

fn a_batch_answers_every_request() {
    let requests: Vec<_> = EXCHANGES.iter().map(|&(request, _)| request).collect();
    let output = dalvik_run(&FILES, &["--sandbox", "--batch", "app.apk"], &requests.join("\n"));
    assert_eq!(
        (output.status, output.stdout.lines().count()),
        (Some(0), EXCHANGES.len()),
        "{}",
        output.stdout
    );
    for (answer, (request, start)) in output.stdout.lines().zip(EXCHANGES) {
        assert!(answer.starts_with(start), "{request} gave {answer}");
    }
    assert_eq!(output.stderr, "noise\nnoise\n");

    let requests = "{\"set\":\"shop.Till.total\",\"value\":4}\n{\"get\":\"a.a\"}";
    let output = dalvik_run(&FILES, &["--mapping=mapping.txt", "--batch", "a.dex"], requests);
    assert_eq!(output.stdout, "{\"result\":null}\n{\"result\":4}\n");

    let stubbed = ["--stub=java.lang.Runtime.exit", "--batch", "app.apk"];
    assert_eq!(dalvik_run(&FILES, &stubbed, r#"{"call":"app.Calls.quit"}"#).stdout, "{\"result\":null}\n");
}

/// For each site in a class, its result or else its error.
fn scanned(options: &str, class: &str) -> Vec<String> {
    let output =
        dalvik_run(&FILES, &format!("--sandbox {options} app.apk").split(' ').collect::<Vec<_>>(), "");
    assert_eq!((output.status, &*output.stderr), (Some(0), ""));
    let own = output.stdout.lines().filter(|line| line.starts_with(&format!("{{\"caller\":\"Lapp/{class};")));
    let outcome = |line: &str| {
        let site: serde_json::Value = serde_json::from_str(&line.replace("\\ud800", "")).unwrap();
        site.get("result").unwrap_or(&site["error"]).to_string().trim_matches('"').to_owned()
    };
    own.map(outcome).collect()
}

fn a_scan_finds_constant_arguments() {
    let filled: Vec<_> = [-1].into_iter().chain(2..=34).collect();
    let expected = [
        "<clinit>[[1, 2]]",
        "built[1a]",
        "caught[handler]",
        "checked[[1]]",
        "chosen[no]",
        "dead[dead]",
        &format!("filled[{filled:?}]"),
        "folded[43]",
        "guarded[5]",
        "helped[abab]",
        "library[Gk=]",
        "linked[probe]",
        "looped[[7]]",
        "nested[[[1], [2, 3]]]",
        "statics[COMPUTEDtable6]",
        "stored[[a, b]]",
        "stored[[z, b]]",
        "twice[in]",
        "twice[twice[in]]",
        "valued[NEW1]",
    ];
    assert_eq!(scanned("--scan app.Sites.show", "Constant"), expected);
    // Without stand-ins, the class of the callers cannot be loaded.
    assert_eq!(scanned("--android=off --scan app.Sites.show", "Constant")[7], "folded[43]");
    assert_eq!(scanned("--gc-stress --scan app.Sites.spoil", "Constant"), ["b", "c", "thared", "thared"]);
    assert_eq!(scanned("--scan app.Sites.narrow", "Constant"), ["true-155296-210995116277760.5NaN"]);
    assert_eq!(scanned("--call-timeout 0.5 --scan app.Sites.forever", "Constant"), ["timeout", "0"]);
    assert_eq!(scanned("--scan app.Keyed.open", "Keyed"), ["10", "15", "not constant"]);
}

fn a_scan_shows_what_it_knows_of_any_call() {
    let printed = |method| dalvik_run(&FILES, &["--scan", method, "app.apk"], "").stdout;
    let lacking = printed("android.app.Activity.setTitle");
    assert!(lacking.contains(r#""args":["x"],"#) && lacking.contains(r#""args":[null],"#), "{lacking}");
    let partial =
        r#""constant_args":{"0":"k"},"message":"argument 1 depends on Lapp/Sites;->changing:I, which "#;
    assert!(printed("app.Partial.join").contains(partial));
    let wrapped = r#""via":["Lapp/Partial;->wrap(I)Ljava/lang/String;"],"args":["w",8],"result":"w8outer"}"#;
    assert!(printed("app.Partial.join").contains(wrapped));
}

fn a_scan_makes_up_no_argument() {
    assert_eq!(scanned("--scan app.Sites.show", "Varying"), ["not constant"; 20]);
    let mut several = scanned("--scan app.Sites.show", "Several");
    several.sort();
    let expected = "counted[0] counted[1] counted[2] either[x] handler[1] handler[2] merged[x] merged[y] not constant \
                    not constant paired[x1] paired[y2] sometimes[[1]] sometimes[[2]] table[table] table[x]";
    assert_eq!(several.join(" "), expected);
    assert!(
        scanned("--stub app.Varying.next=8 --scan app.Sites.show", "Varying")
            .contains(&"helper[8]".to_owned())
    );
}

fn a_context_is_missing_off_a_device() {
    let missing = dalvik_run(&FILES, &["--verify=missing", "app.jar"], "").stdout;
    let found: Vec<_> = missing.lines().filter(|name| name.starts_with("Landroid/content/")).collect();
    assert_eq!(found, ["Landroid/content/Context;", "Landroid/content/res/AssetManager;"]);
}

/// Runs each `$ ` line of the page's `console` blocks. What follows is its output, in which `…` is any text.
pub fn follow_walk_through(page: &str) {
    let (root, folder) = (in_repository(""), tempfile::tempdir().unwrap());
    std::os::unix::fs::symlink(root.join("examples"), folder.path().join("examples")).unwrap();
    let tools = Path::new(executable()).with_file_name("");
    let page = std::fs::read_to_string(root.join(page)).unwrap();
    let blocks = page.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let steps: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(steps.len() > 3);
    for step in steps {
        let step = step.replace("\\\n", "");
        let (command, expected) = step.split_once('\n').unwrap_or((&step, ""));
        let script = format!("PATH=\"$0:$PATH\"; exec 2>&1; {command}");
        let output =
            Command::new("sh").current_dir(&folder).args(["-c", &script]).arg(&tools).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        let pattern = dalvik_engine::Pattern::new(expected.replace(',', ";").replace('…', "*"));
        assert!(pattern.matches(&printed.trim_end().replace(',', ";")), "{command} printed\n{printed}");
    }
}

pub fn trials() -> Vec<Trial> {
    let longer: [(&str, fn()); 6] = [
        ("a scan shows what it knows of any call", a_scan_shows_what_it_knows_of_any_call),
        ("a context is missing off a device", a_context_is_missing_off_a_device),
        ("a batch answers every request", a_batch_answers_every_request),
        ("a scan finds constant arguments", a_scan_finds_constant_arguments),
        ("a scan makes up no argument", a_scan_makes_up_no_argument),
        ("the walk-through is true", || follow_walk_through("docs/guide/analysing-apps.md")),
    ];
    let longer = longer.map(|(name, test)| {
        Trial::test(format!("apps::{name}"), move || {
            test();
            Ok(())
        })
    });
    CASES.iter().map(|case| trial(&FILES, case)).chain(longer).collect()
}
