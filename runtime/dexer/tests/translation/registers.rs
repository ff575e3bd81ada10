//! The shape of translated code.

use std::sync::LazyLock;

use insta::assert_snapshot;

use crate::{Translation, members};

static T: LazyLock<Translation> = LazyLock::new(|| {
    let many = |count: usize, item: &dyn Fn(usize) -> String| (0..count).map(item).collect::<String>();
    let crowded = |name: &str, count: usize| {
        let (declare, sum) =
            (many(count, &|n| format!("long x{n} = f();")), many(count, &|n| format!("+ (int) x{n}")));
        format!("int {name}(Object o) {{ {declare} field = ((T) o).field; return field {sum}; }}")
    };
    members(&format!(
        "{} {} {}",
        crowded("crowded", 10),
        crowded("huge", 200),
        r#"int field;
        static long f() { return 0; }
        static void six(int a, int b, int c, int d, long e) {}
        static int sum(int[] a) { int s = 0; for (int i = 0; i < a.length; i++) s += a[i] * 3 - 1; return s; }
        void choose(long n) { field = n < 5 ? 1 : 2; }
        static int later(int i) { return i++ + i; }
        static void forward(int a, int b, int c, int d, long e) { six(a, b, c, d, e); }
        static void compute(int a) { six(a + 1, 2, a * 3, 4, f()); }
        static int caught(int a) { try { a = a / a; a = a % a; } catch (Error e) { return a; } return 0; }
        static int cast(T t) { ((Runnable) t).run(); return t.field; }
        static boolean flags(boolean[][] z, Object o) { boolean[] row = z[0]; o = row; return row[0] & ((byte[]) o)[0] > 0; }
        static Object literals(Object o) { return new Object[] {new short[] {1, -2}, new Object[] {"a", o}}; }
        static void spin(int a) { do {} while (a == 0); }
        synchronized int locked() { return field; }
        private void secret() { secret(); super.toString(); }
        static void handles(MethodHandle m, VarHandle v) throws Throwable { m.invokeExact(1L); v.compareAndSet(1, 2); }"#
    ))
});

#[test]
fn a_loop_needs_no_moves_and_uses_literal_forms() {
    assert_snapshot!(T.code("sum"), @"
    .registers 4
    const/4 v0, 0
    const/4 v1, 0
    :at_2
    array-length v2, v3
    if-ge v1, v2, :at_f
    aget v2, v3, v1
    mul-int/lit8 v2, v2, 3
    add-int/lit8 v2, v2, -1
    add-int/2addr v0, v2
    add-int/lit8 v1, v1, 1
    goto :at_2
    :at_f
    return v0
    ");
}

#[test]
fn values_stay_in_place_across_a_conditional_expression() {
    assert_snapshot!(T.code("choose"), @"
    .registers 5
    const-wide/16 v0, 5L
    cmp-long v3, v3, v0
    if-gez v3, :at_8
    const/4 v3, 1
    goto :at_9
    :at_8
    const/4 v3, 2
    :at_9
    iput v3, v2, LT;->field:I
    return-void
    ");
}

#[test]
fn a_variable_that_changes_while_on_the_stack_keeps_its_old_value_there() {
    assert_snapshot!(T.code("later"), @"
    .registers 2
    move v0, v1
    add-int/lit8 v1, v1, 1
    add-int/2addr v0, v1
    return v0
    ");
}

#[test]
fn range_arguments_are_computed_where_the_call_needs_them() {
    assert_snapshot!(T.code("forward"), @"
    .registers 6
    invoke-static/range {v0 .. v5}, LT;->six(IIIIJ)V
    return-void
    ");
    assert_snapshot!(T.code("compute"), @"
    .registers 7
    add-int/lit8 v0, v6, 1
    mul-int/lit8 v2, v6, 3
    invoke-static {}, LT;->f()J
    move-result-wide v4
    const/4 v1, 2
    const/4 v3, 4
    invoke-static/range {v0 .. v5}, LT;->six(IIIIJ)V
    return-void
    ");
}

#[test]
fn a_handler_finds_a_variable_in_one_register() {
    assert_snapshot!(T.code("caught"), @"
    .registers 2
    :at_0
    div-int/2addr v1, v1
    rem-int/2addr v1, v1
    goto :at_5
    :at_3
    move-exception v0
    return v1
    :at_5
    const/4 v1, 0
    return v1
    .catch LError; {:at_0 .. :at_3} :at_3
    ");
}

#[test]
fn a_cast_does_not_change_the_type_of_a_variable_that_is_still_needed() {
    assert_snapshot!(T.code("cast"), @"
    .registers 2
    move-object v0, v1
    check-cast v0, LRunnable;
    invoke-interface {v0}, LRunnable;->run()V
    iget v1, v1, LT;->field:I
    return v1
    ");
}

#[test]
fn boolean_arrays_are_told_from_byte_arrays() {
    let code = T.code("flags");
    assert!(code.find("aget-boolean").unwrap() < code.find("aget-byte").unwrap());
}

#[test]
fn array_literals_are_filled_at_once() {
    assert_snapshot!(T.code("literals"), @r#"
    .registers 4
    const/4 v0, 2
    new-array v0, v0, [LObject;
    const/4 v1, 2
    new-array v1, v1, [S
    fill-array-data v1, :payload_of_6
    const/4 v2, 0
    aput-object v1, v0, v2
    const-string v1, "a"
    filled-new-array {v1, v3}, [LObject;
    move-result-object v3
    const/4 v1, 1
    aput-object v3, v0, v1
    return-object v0
    :payload_of_6
    .array-data 2
    1s
    -2s
    .end array-data
    "#);
}

#[test]
fn a_branch_never_targets_itself() {
    assert_snapshot!(T.code("spin"), @"
    .registers 1
    :at_0
    if-nez v0, :at_5
    goto/32 :at_0
    :at_5
    return-void
    ");
}

#[test]
fn a_synchronized_method_unlocks_on_every_way_out() {
    assert!(T.class("T").contains("declared-synchronized locked()I"));
    assert_snapshot!(T.code("locked"), @"
    .registers 2
    monitor-enter v1
    :at_1
    iget v0, v1, LT;->field:I
    :at_3
    monitor-exit v1
    return v0
    :at_5
    move-exception v0
    monitor-exit v1
    throw v0
    .catchall {:at_1 .. :at_3} :at_5
    ");
}

#[test]
fn calls_get_their_dex_kinds() {
    assert_snapshot!(T.code("secret"), @"
    .registers 1
    invoke-direct {v0}, LT;->secret()V
    invoke-super {v0}, LObject;->toString()LString;
    return-void
    ");
    assert_snapshot!(T.code("handles"), @"
    .registers 4
    const-wide/16 v0, 1L
    invoke-polymorphic {v2, v0, v1}, Linvoke/MethodHandle;->invokeExact([LObject;)LObject;, (J)V
    const/4 v2, 1
    const/4 v0, 2
    invoke-polymorphic {v3, v2, v0}, Linvoke/VarHandle;->compareAndSet([LObject;)Z, (II)Z
    return-void
    ");
}

#[test]
fn large_frames_bring_operands_within_reach() {
    // That these were written and verified shows that every operand is in reach.
    assert!(T.code("crowded").matches("/from16").count() <= 8, "{}", T.code("crowded"));
    assert!(T.code("huge").contains("move-wide/16"));
}
