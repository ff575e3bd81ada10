//! Legal code that `javac` 17 does not write.

use insta::assert_snapshot;

use crate::Translation;
use crate::assembler::Assembler;
use crate::assembler::opcodes::*;

fn run(descriptor: &str, code: &[u8], handlers: &[[u16; 3]]) -> String {
    Translation::of(&Assembler::new(49).run(descriptor, code, handlers)).code("run")
}

#[test]
fn a_subroutine_is_copied_for_each_caller() {
    let code = [JSR, 0, 8, JSR, 0, 5, ILOAD_0, IRETURN, ASTORE_1, IINC, 0, 3, RET, 1];
    assert_snapshot!(run("(I)I", &code, &[]), @"
    .registers 1
    goto :at_2
    :at_1
    return v0
    :at_2
    add-int/lit8 v0, v0, 3
    add-int/lit8 v0, v0, 3
    goto :at_1
    ");
}

#[test]
fn values_that_change_places_on_the_stack_round_a_loop_are_swapped() {
    let code = [ILOAD_0, ILOAD_1, SWAP, IINC, 2, 0xff, ILOAD_2, IFNE, 0xff, 0xfb, ISUB, IRETURN];
    assert_snapshot!(run("(III)I", &code, &[]), @"
    .registers 5
    :at_0
    move v0, v2
    move v1, v3
    add-int/lit8 v4, v4, -1
    move v2, v1
    move v3, v0
    if-nez v4, :at_0
    sub-int/2addr v1, v0
    return v1
    ");
}

#[test]
fn code_that_falls_into_a_handler_jumps_over_its_move_exception() {
    let code = [ILOAD_0, ILOAD_0, IDIV, POP, ACONST_NULL, ARETURN];
    assert_snapshot!(run("(I)Ljava/lang/Object;", &code, &[[0, 4, 5]]), @"
    .registers 1
    :at_0
    div-int/2addr v0, v0
    :at_1
    const/4 v0, 0
    goto :at_4
    :at_3
    move-exception v0
    :at_4
    return-object v0
    .catchall {:at_0 .. :at_1} :at_3
    ");
}

#[test]
fn a_loop_of_nothing_but_jumps_stays() {
    assert_snapshot!(run("()V", &[GOTO, 0, 3, GOTO, 0xff, 0xfd], &[]), @"
    .registers 0
    :at_0
    goto/32 :at_0
    ");
}

#[test]
fn a_null_array_is_read_as_bytes() {
    assert!(run("()I", &[ACONST_NULL, ICONST_0, BALOAD, IRETURN], &[]).contains("aget-byte"));
}

#[test]
fn invokespecial_of_the_classes_own_virtual_method_calls_a_private_copy() {
    let mut class = Assembler::new(49);
    class.method(0x1, "own", "()V", &[RETURN], &[]);
    let own = class.method_ref("T", "own", "()V") as u8;
    let translation = Translation::of(&class.run("(LT;)V", &[ALOAD_0, INVOKESPECIAL, 0, own, RETURN], &[]));
    assert!(translation.code("run").contains("invoke-direct {v0}, LT;->$special$own()V"));
    assert!(translation.class("T").contains(".method private synthetic $special$own()V"));
}

#[test]
fn an_unknown_bootstrap_method_becomes_invoke_custom() {
    let mut class = Assembler::new(52);
    let (bootstrap, argument) = (class.handle("Linker", "link"), class.int(7));
    let site = class.dynamic(bootstrap, &[argument], "(I)I") as u8;
    let code = [ILOAD_0, INVOKEDYNAMIC, 0, site, 0, 0, IRETURN];
    assert_snapshot!(Translation::of(&class.run("(I)I", &code, &[])).code("run"), @r#"
    .registers 1
    invoke-custom {v0}, call_site_0("name", (I)I, 7)@LLinker;->link()LObject;
    move-result v0
    return v0
    "#);
}

#[test]
fn a_dynamic_constant_is_one_static_field_however_often_it_is_loaded() {
    let mut class = Assembler::new(55);
    let bootstrap = class.handle("Constants", "make");
    let constant = class.dynamic(bootstrap, &[], "I") as u8;
    let translation = Translation::of(&class.run("()I", &[LDC, constant, LDC, constant, IADD, IRETURN], &[]));
    assert_eq!(translation.code("run").matches("LT$$Lambda$1;->VALUE:I").count(), 2);
    let initializer = translation.code_in("T$$Lambda$1", "<clinit>");
    assert!(
        ["LT;->$constant$0()", "intValue", "BootstrapMethodError"].iter().all(|it| initializer.contains(it))
    );
    assert!(translation.code("$constant$0").contains("LConstants;->make()"));
}

#[test]
fn a_pattern_switch_tests_its_labels_from_the_given_one_on() {
    let mut class = Assembler::new(65);
    let invoke = class.handle("java/lang/invoke/ConstantBootstraps", "invoke");
    let arguments = [class.handle("java/lang/constant/ClassDesc", "of"), class.string("a.Color")];
    let color = class.dynamic(invoke, &arguments, "Ljava/lang/constant/ClassDesc;");
    let arguments = [class.handle("java/lang/Enum$EnumDesc", "of"), color, class.string("RED")];
    let labels = [class.dynamic(invoke, &arguments, "Ljava/lang/Enum$EnumDesc;"), class.class("Shape")];
    let bootstrap = class.handle("java/lang/runtime/SwitchBootstraps", "typeSwitch");
    let site = class.dynamic(bootstrap, &labels, "(Ljava/lang/Object;I)I") as u8;
    let code = [ALOAD_0, ICONST_0, INVOKEDYNAMIC, 0, site, 0, 0, IRETURN];
    let translation = Translation::of(&class.run("(Ljava/lang/Object;)I", &code, &[]));
    assert_snapshot!(translation.code_in("T$$Lambda$1", "call"), @r#"
    .registers 3
    if-nez v1, :at_4
    const/4 v1, -1
    return v1
    :at_4
    packed-switch v2, :payload_of_4
    goto :at_23
    :at_8
    instance-of v2, v1, La/Color;
    if-eqz v2, :at_1d
    const-string v2, "RED"
    move-object v0, v1
    check-cast v0, LEnum;
    invoke-virtual {v0}, LEnum;->name()LString;
    move-result-object v0
    invoke-virtual {v2, v0}, LObject;->equals(LObject;)Z
    move-result v2
    if-eqz v2, :at_1d
    const/4 v1, 0
    return v1
    :at_1d
    instance-of v1, v1, LShape;
    if-eqz v1, :at_23
    const/4 v1, 1
    return v1
    :at_23
    const/4 v1, 2
    return v1
    :payload_of_4
    .packed-switch 0
    :at_8
    :at_1d
    .end packed-switch
    "#);
}

#[test]
fn a_primitive_pattern_asks_whether_the_conversion_is_exact_unless_it_always_is() {
    let mut class = Assembler::new(69);
    let primitive = class.handle("java/lang/invoke/ConstantBootstraps", "primitiveClass");
    let labels = ["B", "D"].map(|name| class.named_dynamic(primitive, &[], name, "Ljava/lang/Class;"));
    let bootstrap = class.handle("java/lang/runtime/SwitchBootstraps", "typeSwitch");
    let site = class.dynamic(bootstrap, &labels, "(CI)I") as u8;
    let code = [ILOAD_0, ICONST_0, INVOKEDYNAMIC, 0, site, 0, 0, IRETURN];
    let call = Translation::of(&class.run("(C)I", &code, &[])).code_in("T$$Lambda$1", "call");
    let calls: Vec<_> = call.lines().filter_map(|line| Some(line.split_once("}, ")?.1)).collect();
    assert_eq!(calls, ["Lruntime/ExactConversionsSupport;->isIntToByteExact(I)Z"], "{call}");
}
