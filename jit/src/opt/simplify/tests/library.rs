use insta::assert_snapshot;

use super::{Cases, SIMPLIFY};

const LIBRARY: Cases = SIMPLIFY.within(
    "class c24 Ljava/lang/String; library final
       field value:[B
       method m16 startsWith(Ljava/lang/String;)Z
       method m24 equals(Ljava/lang/Object;)Z
       method m32 valueOf(I)Ljava/lang/String; static
       method m40 valueOf(Ljava/lang/Object;)Ljava/lang/String; static
       method m64 startsWith(Ljava/lang/String;I)Z
     class c64 Ljava/lang/StringBuilder; library final
       method m48 append(I)Ljava/lang/StringBuilder;
       method m72 toString()Ljava/lang/String;
       method m80 reverse()Ljava/lang/StringBuilder; opaque
     class c72 LBuilder;
       method m56 append(I)LBuilder;
     class c80 [I
     class c88 [B",
);

#[test]
fn library_calls_tell_of_their_results_and_arguments() {
    let cases = "
        v8: ref = call m48 v6, v0 [pc 0]
        v8: ref = call m32 v0 [pc 0]; v9 = check_null v8 [pc 1]
        v8: int = call m16 v6, v7 [pc 0]; v9 = check_null v7 [pc 1]
        v8: ref = call m72 v6 [pc 0]; v9 = check_null v8 [pc 1]";
    assert_snapshot!(LIBRARY.rewrite(cases), @"
    v8: ref = call m48 v6, v0 [pc 0]
      => v8: ref = call m48 v6, v0 [pc 0]; return v6
    v8: ref = call m32 v0 [pc 0]; v9 = check_null v8 [pc 1]
      => v8: ref{non_null} = call m32 v0 [pc 0]; return v8
    v8: int = call m16 v6, v7 [pc 0]; v9 = check_null v7 [pc 1]
      => v8: int = call m16 v6, v7 [pc 0]; v9: ref{non_null} = refine v7; return v9
    v8: ref = call m72 v6 [pc 0]; v9 = check_null v8 [pc 1]
      => v8: ref{non_null} = call m72 v6 [pc 0]; return v8
    ");
}

#[test]
fn other_calls_tell_nothing() {
    let cases = "
        v8: ref = call m56 v6, v0 [pc 0]
        v8: ref = call m40 v6 [pc 0]; v9 = check_null v8 [pc 1]
        v8: int = call m24 v6, v7 [pc 0]; v9 = check_null v7 [pc 1]
        v8: int = call m64 v6, v7, v0 [pc 0]; v9 = check_null v7 [pc 1]
        v8: ref = call m48 slot3 v6, v0 [pc 0]
        v8: ref = call m80 v6 [pc 0]
        v8 = load ref c24+8 v6; v9 = check_null v8 [pc 1]
        v8 = check_null v7 [pc 0]; v9: int = call m16 v6, v7 [pc 1]";
    LIBRARY.assert_kept(cases);
}

#[test]
fn a_short_copy_loads_everything_before_it_stores() {
    let cases = "
        v8: ref{c80} = refine v6; kernel copy int v8, 0, v8, v1, 2";
    assert_snapshot!(LIBRARY.rewrite(cases), @"
    v8: ref{c80} = refine v6; kernel copy int v8, 0, v8, v1, 2
      => v8: ref{c80} = refine v6; v9 = refine 0; v10 = load int element v8, v9; v11 = refine 1; v12 = load int element v8, v11; store int element v8, v1, v10; v13 = add v1, 1; store int element v8, v13, v12; return v8
    ");
}

#[test]
fn long_copies_and_those_that_reinterpret_stay() {
    let cases = "
        v8: ref{c80} = refine v6; kernel copy int v8, 0, v8, v1, 20
        v8: ref{c88} = refine v6; kernel copy char v8, 0, v7, v1, 2";
    LIBRARY.assert_kept(cases);
}
