//! What becomes of the bootstrap methods that `javac` uses.

use insta::assert_snapshot;

use crate::{Translation, javac, members};

#[test]
fn a_lambda_that_captures_nothing_is_a_singleton_that_adapts_its_types() {
    let translation = members("static Function<Integer, Long> make() { return Long::reverse; }");
    assert_snapshot!(translation.code("make"), @r#"
    .registers 1
    sget-object v0, LT$$Lambda$1;->INSTANCE:LT$$Lambda$1;
    return-object v0
    "#);
    assert_snapshot!(translation.code_in("T$$Lambda$1", "apply"), @"
    .registers 2
    check-cast v1, LInteger;
    invoke-virtual {v1}, LInteger;->intValue()I
    move-result v0
    int-to-long v0, v0
    invoke-static {v0, v1}, LLong;->reverse(J)J
    move-result-wide v0
    invoke-static {v0, v1}, LLong;->valueOf(J)LLong;
    move-result-object v0
    return-object v0
    ");
}

#[test]
fn a_capturing_lambda_is_a_hidden_nestmate_that_calls_the_private_body() {
    let translation = members("Runnable make(long n) { return () -> make(n); }");
    assert_snapshot!(translation.code("make"), @"
    .registers 4
    new-instance v0, LT$$Lambda$1;
    invoke-direct {v0, v1, v2, v3}, LT$$Lambda$1;-><init>(LT;J)V
    return-object v0
    ");
    assert_snapshot!(translation.code_in("T$$Lambda$1", "run"), @"
    .registers 4
    iget-object v0, v3, LT$$Lambda$1;->arg$1:LT;
    iget-wide v1, v3, LT$$Lambda$1;->arg$2:J
    invoke-direct {v0, v1, v2}, LT;->lambda$make$0(J)V
    return-void
    ");
    let class = translation.class("T$$Lambda$1");
    assert!(class.contains("host = LT;") && class.contains("Ljdk/internal/vm/annotation/Hidden;"));
}

#[test]
fn markers_bridges_and_serialization_are_kept() {
    let translation = members(
        "interface A { Object get(); } interface B { String get(); } interface C extends A, B {}
        Object make() { return (C & Cloneable & java.io.Serializable) String::new; }",
    );
    let class = translation.class("T$$Lambda$1");
    for part in
        [".implements LCloneable;", ".implements Ljava/io/Serializable;", " get()LObject;", " get()LString;"]
    {
        assert!(class.contains(part), "{part} is not in {class}");
    }
    assert!(translation.code_in("T$$Lambda$1", "writeReplace").contains("Linvoke/SerializedLambda;-><init>"));
}

#[test]
fn concatenation_appends_each_part_by_its_type() {
    let translation =
        members(r#"static String join(byte b, String c) { return "b=" + b + '!' + c + "\1"; }"#);
    assert_snapshot!(translation.code("join"), @r#"
    .registers 4
    new-instance v0, LStringBuilder;
    invoke-direct {v0}, LStringBuilder;-><init>()V
    const-string v1, "b="
    invoke-virtual {v0, v1}, LStringBuilder;->append(LString;)LStringBuilder;
    move-result-object v0
    invoke-virtual {v0, v2}, LStringBuilder;->append(I)LStringBuilder;
    move-result-object v2
    const/16 v0, 33
    invoke-virtual {v2, v0}, LStringBuilder;->append(C)LStringBuilder;
    move-result-object v2
    invoke-virtual {v2, v3}, LStringBuilder;->append(LString;)LStringBuilder;
    move-result-object v2
    const-string v3, "\u0001"
    invoke-virtual {v2, v3}, LStringBuilder;->append(LString;)LStringBuilder;
    move-result-object v2
    invoke-virtual {v2}, LStringBuilder;->toString()LString;
    move-result-object v2
    return-object v2
    "#);
}

#[test]
fn a_records_methods_are_written_out() {
    let translation = Translation::of(&javac("record T(int a, double b) {}"));
    assert_snapshot!(translation.code("hashCode"), @"
    .registers 4
    iget v0, v3, LT;->a:I
    mul-int/lit8 v0, v0, 31
    iget-wide v1, v3, LT;->b:D
    invoke-static {v1, v2}, LDouble;->hashCode(D)I
    move-result v3
    add-int/2addr v0, v3
    return v0
    ");
    assert_snapshot!(translation.code("equals"), @"
    .registers 6
    instance-of v0, v5, LT;
    if-eqz v0, :at_18
    check-cast v5, LT;
    iget-wide v0, v4, LT;->b:D
    iget-wide v2, v5, LT;->b:D
    invoke-static {v0, v1, v2, v3}, LDouble;->compare(DD)I
    move-result v0
    if-nez v0, :at_18
    iget v4, v4, LT;->a:I
    iget v5, v5, LT;->a:I
    if-ne v4, v5, :at_18
    const/4 v4, 1
    return v4
    :at_18
    const/4 v4, 0
    return v4
    ");
    let text = translation.code("toString");
    assert!(text.contains(r#""T[a=""#) && text.contains(r#"", b=""#));
    assert_eq!(translation.0.class_defs().count(), 1);
}
