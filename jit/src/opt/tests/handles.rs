use insta::assert_snapshot;

use crate::opt::{dead_code, inline, linkers, simplify};
use crate::testing::{built, diff_in, full};

const LIBRARY: &str = "
    class c40 Ljava/lang/invoke/MemberName; library final
    class c48 Ljava/lang/invoke/LambdaForm; library
      field vmentry:Ljava/lang/invoke/MemberName;
    class c56 Ljava/lang/invoke/MethodHandle; library
      field type:Ljava/lang/Object; trusted
      field form:Ljava/lang/invoke/LambdaForm; trusted
      field asTypeCache:Ljava/lang/invoke/MethodHandle;
      field earlierConversions:[Ljava/lang/Object;
      method m16 invokeBasic(I)I final linker
      method m17 linkToStatic(ILjava/lang/invoke/MemberName;)I static linker
      method m18 asType(Ljava/lang/Object;)Ljava/lang/invoke/MethodHandle;
    class c64 Ljava/lang/invoke/MutableCallSite; library
      field target:Ljava/lang/invoke/MethodHandle;
      method m19 getTarget()Ljava/lang/invoke/MethodHandle; final
    class c72 [Ljava/lang/Object;
    object1 c56 +8=object11 +16=object2 +20=object4
    object2 c56 +8=object12
    object3 c56 +8=object13
    object4 c72 length2 +16=null +20=object3
    object5 c64 +8=object1
    object11 c8
    object12 c8
    object13 c8
    object14 c8";

#[test]
fn a_constant_handle_converts_to_what_it_remembers_and_a_constant_site_to_its_target() {
    let before = "
        b0():
          v0: ref = call m18 object1, object11 [pc 0]
          v1: ref = call m18 object1, object12 [pc 1]
          v2: ref = call m18 object1, object13 [pc 2]
          v3: ref = call m18 object1, object14 [pc 3]
          v4: ref = call m19 object5 [pc 4]
          call m8 v0, v1, v2, v3, v4 [pc 5]
          return";
    assert_snapshot!(diff_in(LIBRARY, &[inline::PASS, dead_code::PASS], before), @"
      b0():
    -   v0: ref = call m18 object1, object11 [pc 0]
    -   v1: ref = call m18 object1, object12 [pc 1]
    -   v2: ref = call m18 object1, object13 [pc 2]
        v3: ref = call m18 object1, object14 [pc 3]
    -   v4: ref = call m19 object5 [pc 4]
    -   call m8 v0, v1, v2, v3, v4 [pc 5]
    +   call m8 object1, object2, object3, v3, object1 [pc 5]
        return
    ");
}

#[test]
fn a_handle_or_member_that_is_no_constant_is_followed_in_line() {
    let caller = "
        class c80 LMain;
          method m100 run(Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MemberName;I)I static registers 3
            invoke-direct {v0, v2}, Ljava/lang/invoke/MethodHandle;->invokeBasic(I)I
            move-result v2
            invoke-static {v2, v1}, Ljava/lang/invoke/MethodHandle;->linkToStatic(ILjava/lang/invoke/MemberName;)I
            move-result v2
            return v2";
    assert_snapshot!(built(&format!("{LIBRARY}{caller}"), full(100), &[linkers::PASS]), @"
    b0(v0: ref{c56}, v1: ref{exact c40}, v2: int):
      v3 = check_null v0 [pc 0: r1=v1; r0=v0, r2=v2]
      v4 = load ref c56+12 v3
      v5 = check_null !rare_error v4 [pc 0: r1=v1; r0=v0, r2=v2]
      v6 = load ref c48+8 v5
      v7 = check_null !rare_error v6 [pc 0: r1=v1; r0=v0, r2=v2]
      v8 = load int c40+8 v7
      v9 = guard ne !rare_error v8, 0 [pc 0: r1=v1; r0=v0, r2=v2]
      v10: int = call m16 computed v3, v2, v9 [pc 0: r1=v1; r0=v0, r2=v2]
      v11 = check_null !rare_error v1 [pc 4: ; r1=v1, v10]
      v12 = load int c40+8 v11
      v13 = guard ne !rare_error v12, 0 [pc 4: ; r1=v1, v10]
      v14: int = call m17 computed v10, v13 [pc 4: ; r1=v1, v10]
      return v14
    ");
}

#[test]
fn an_array_is_stable_in_the_dimensions_that_its_field_declares() {
    let program = "
        class c64 LTable;
          field rows:[[I stable
          field things:[Ljava/lang/Object; stable
        class c72 [I
        class c80 [[I
        class c88 [Ljava/lang/Object;
        object1 c64 +8=object2 +12=object4
        object2 c80 length1 +16=object3
        object3 c72 length1 +16=7
        object4 c88 length1 +16=object5
        object5 c72 length1 +16=8";
    let before = "
        b0():
          v0 = load stable ref c64+8 object1
          v1 = load ref element v0, 0
          v2 = load int element v1, 0
          v3 = load stable ref c64+12 object1
          v4 = load ref element v3, 0
          v5 = load int element v4, 0
          v6 = add v5, v2
          return v6";
    assert_snapshot!(diff_in(program, &[simplify::PASS], before), @"
      b0():
    -   v0 = load stable ref c64+8 object1
    -   v1 = load ref element v0, 0
    -   v2 = load int element v1, 0
    -   v3 = load stable ref c64+12 object1
    -   v4 = load ref element v3, 0
    -   v5 = load int element v4, 0
    -   v6 = add v5, v2
    +   v5 = load int element object5, 0
    +   v6 = add v5, 7
        return v6
    ");
}
