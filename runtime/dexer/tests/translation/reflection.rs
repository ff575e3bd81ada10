//! What reflection will need of a class.

use dalvik_dexer::{Summary, summarize};
use insta::assert_snapshot;

use crate::{Translation, javac};

/// Without the code.
fn declarations(source: &str) -> String {
    let listing = Translation::of(&javac(source)).class("T");
    let is_code = |line: &str| line.contains(" # ") || line.contains(".line") || line.contains(".registers");
    listing.lines().filter(|line| !line.is_empty() && !is_code(line)).collect::<Vec<_>>().join("\n")
}

#[test]
fn attributes_become_system_annotations() {
    let source = "sealed interface T<X> {
        byte SMALL = 7;
        void z(@Deprecated(since = \"9\") X x) throws Error;
        void a();
        final class Only implements T<String> { public void z(String s) {} public void a() {} }
    }";
    assert_snapshot!(declarations(source), @r#"
    .class interface abstract LT;
    .super LObject;
    .source "T.java"
    .annotation system Ldalvik/annotation/MemberClasses;
        value = {LT$Only;}
    .end annotation
    .annotation system Ldalvik/annotation/NestMembers;
        classes = {LT$Only;}
    .end annotation
    .annotation system Ldalvik/annotation/PermittedSubclasses;
        value = {LT$Only;}
    .end annotation
    .annotation system Ldalvik/annotation/Signature;
        value = {"<X:LObject;>LObject;"}
    .end annotation
    .annotation system Ldalvik/run/annotation/DeclaredOrder;
        methods = {1, 0}
    .end annotation
    .field public static final SMALL:B = 7t
    .method public abstract a()V
    .end method
    .method public abstract z(LObject;)V
        .param p1
            .annotation runtime LDeprecated;
                since = "9"
            .end annotation
        .end param
        .annotation system Ldalvik/annotation/Signature;
            value = {"(TX;)V"}
        .end annotation
        .annotation system Ldalvik/annotation/Throws;
            value = {LError;}
        .end annotation
    .end method
    "#);
}

#[test]
fn an_annotation_type_gathers_its_defaults() {
    let listing =
        declarations("@interface T { char c() default 'x'; Thread.State[] s() default Thread.State.NEW; }");
    assert!(listing.contains("AnnotationDefault;") && listing.contains("c = 'x'"), "{listing}");
    assert!(listing.contains("LThread$State;->NEW:LThread$State;"), "{listing}");
}

#[test]
fn a_record_lists_its_components_in_order() {
    let listing =
        declarations("record T(int z, java.util.List<String> a) {}").replace(char::is_whitespace, "");
    assert!(listing.contains(r#"componentNames={"z","a"}"#), "{listing}");
    assert!(listing.contains("componentTypes={I,Ljava/util/List;}"), "{listing}");
}

#[test]
fn a_summary_has_the_name_and_whether_the_class_can_be_run() {
    let summary = |main: &str| summarize(&javac(&format!("package a.b; class T {{ {main} {{}} }}"))).unwrap();
    let runnable = Summary { name: b"a/b/T".into(), has_main: true, has_any_main: true };
    assert_eq!(summary("public static void main(String... args)"), runnable);
    assert_eq!(summary("void main()"), Summary { has_main: false, ..runnable });
    assert!(!summary("private static void main(String[] args)").has_any_main);
}
