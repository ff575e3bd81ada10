use super::{Mapping, Member};

const TEXT: &str = r#"# compiler: R8
shop.Codec -> a.a:
# {"id":"sourceFile","fileName":"Codecs.kt"}
    shop.Keys keys -> a
    int shop.Keys.count -> b
    1:3:int shop.Keys.next(int):20:22 -> a
    1:3:int check(int):9 -> a
    # {"id":"com.android.tools.r8.rewriteFrame","conditions":["throws(Ljava/lang/NullPointerException;)"],"actions":["removeInnerFrames(1)"]}
    4:9:int check(int):10:10 -> a
    10:11:int check(shop.Keys,long):30:31 -> a
    # {"id":"com.android.tools.r8.residualsignature","signature":"(La/b;)I"}
    12:12:int check(shop.Keys,long):0:0 -> a
    # {"id":"com.android.tools.r8.outlineCallsite","positions":{"1":13}}
    13:13:int check(shop.Keys,long):35:35 -> a
    1:1:void shop.Keys.moved():50:50 -> b
    1:1:void moved$1():0 -> b
    # {"id":"com.android.tools.r8.synthesized"}
    void first() -> c
    void second(int) -> c
shop.Keys -> a.b:
shop.Keys$Broken -> a.c:
shop.Codec$$Outline0 -> a.d:
    1:2:void m():0:1 -> a
    # {"id":"com.android.tools.r8.outline"}
"#;

fn mapping() -> Mapping {
    Mapping::parse(TEXT).unwrap()
}

fn retraced(exception: &str, frames: &[&str]) -> Vec<String> {
    let trace: String = frames.iter().map(|frame| format!("\tat {frame}\n")).collect();
    let restored = mapping().retrace(&format!("{exception}\n{trace}"), &[]);
    restored.lines().map(|line| line.trim_start_matches("\tat ").to_owned()).collect()
}

#[test]
fn an_inlined_call_becomes_two_frames() {
    assert_eq!(
        retraced(
            "a.c: a.b",
            &["a.a.a(SourceFile:2)", "a.a.a(Unknown Source:7)", "java.lang.Thread.run(Thread.java:1)"]
        ),
        [
            "shop.Keys$Broken: a.b",
            "shop.Keys.next(Keys.java:21)",
            "shop.Codec.check(Codecs.kt:9)",
            "shop.Codec.check(Codecs.kt:10)",
            "java.lang.Thread.run(Thread.java:1)"
        ]
    );
}

#[test]
fn a_null_receiver_never_entered_the_inlined_method() {
    assert_eq!(
        retraced("java.lang.NullPointerException", &["a.a.a(:1)"])[1..],
        ["shop.Codec.check(Codecs.kt:9)"]
    );
}

#[test]
fn what_the_compiler_made_up_is_left_out() {
    assert_eq!(
        retraced("E", &["a.d.a(:1)", "a.a.a(:12)", "a.a.b(:1)"])[1..],
        ["shop.Codec.check(Codecs.kt:35)", "shop.Keys.moved(Keys.java:50)"]
    );
}

#[test]
fn overloads_that_nothing_tells_apart_are_all_shown() {
    assert_eq!(
        retraced("E", &["a.a.c(SourceFile:5)"])[1..],
        ["shop.Codec.first(Codecs.kt:5)", "\t<OR> at shop.Codec.second(Codecs.kt:5)"]
    );
}

#[test]
fn members_are_found_where_they_now_are() {
    let mapping = mapping();
    let now = |class, name| -> Vec<_> {
        mapping.methods_named(class, name).iter().map(|method| method.obfuscated.as_smali()).collect()
    };
    assert_eq!(now("shop.Codec", "check"), ["La/a;->a(I)I", "La/a;->a(La/b;)I"]);
    assert_eq!(now("shop.Keys", "moved"), ["La/a;->b()V"]);
    assert_eq!(now("shop.Keys", "next"), [""; 0]);
    assert_eq!(mapping.hosts_of("shop.Keys", "next")[0].original.as_smali(), "Lshop/Codec;->check(I)I");
    assert_eq!(mapping.field_named("shop.Codec", "keys").unwrap().as_smali(), "La/a;->aLa/b;");
    assert_eq!(mapping.field_named("shop.Keys", "count").unwrap().qualified_name(), "a.a.b");
    assert_eq!(mapping.original_method(&Member::from_dex(b"La/a;", b"c", b"(I)V")).name, "second");
}

#[test]
fn a_mark_of_byte_order_and_carriage_returns_are_accepted() {
    let mapping = Mapping::parse("\u{feff}shop.Codec -> a:\r\n\r\n\tint rounds -> b\r\n").unwrap();
    assert_eq!(mapping.field_named("shop.Codec", "rounds").unwrap().qualified_name(), "a.b");
}

#[test]
fn a_fault_is_reported_with_its_line() {
    for (text, fault) in [
        ("int a -> b", "line 1: expected a class"),
        ("A -> a:\n  1:x:void m() -> a", "line 2: expected a member"),
        ("A -> a:\n  void m( -> a", "line 2: expected a member"),
        ("A -> a:\nB -> b", "line 2: expected a member"),
        ("A -> a:\nA -> b:", "line 2: expected a class that has not been listed"),
    ] {
        let found = Mapping::parse(text).unwrap_err().to_string();
        assert!(found.starts_with(fault), "{found}");
    }
}
