//! What the code looks like.

use insta::assert_snapshot;

use crate::ir::text::parse;
use crate::x64::{Features, Options, Wanted, generate};

/// Without the comments that only repeat the graph.
pub fn listing(text: &str) -> String {
    let options = Options { features: Features::all(), check_allocation: true, ..Options::default() };
    let listing = generate(&parse(text).unwrap(), &options, Wanted { listing: true, counts: false }).listing;
    listing.lines().filter(|line| !line.trim_start().starts_with(';')).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_loop_is_rotated_and_its_array_is_a_reference_only_while_it_polls() {
    let graph = "
        b0(v0: ref, v1: int):
          jump -> b1
        b1 <- b0, b2:
          v2: int{0..2147483647} = phi 0, v7
          v3 = phi 0, v6
          poll [pc 2: v0, v2, v3]
          branch lt v2, v1 -> b2 @100, b3
        b2:
          v4 = add v2, 1
          v5 = load int element v0, v4
          v6 = add v3, v5
          v7 = add v2, 2
          jump -> b1
        b3:
          return v3";
    assert_snapshot!(listing(graph), @"
      0000  cmp rsp, [r15]
      0003  jb 0031
      0005  sub rsp, 0x8
    b0: ; runs 1.000
      0009  lea rax, [r14+rsi*8]
      000d  xor ecx, ecx
      000f  xor ebx, ebx
    b1: ; runs 101.000
      0011  cmp rsp, [r15]
      0014  jb 0035
      0016  cmp ecx, edx
      0018  jge 002a
    b2: ; runs 100.000
      001a  add ebx, [rax+rcx*4+0x14]
      001e  add ecx, 0x2
    b1: ; runs 101.000
      0021  cmp rsp, [r15]
      0024  jb 004a
      0026  cmp ecx, edx
      0028  jl 001a
    b3: ; runs 1.000
      002a  mov eax, ebx
      002c  add rsp, 0x8
      0030  ret
    cold: ; v0: ref = parameter 0
      0031  jmp qword ptr [r15+0x58]
    cold: ; poll [pc 2: v0, v2, v3]
      0035  sub rax, r14
      0038  shr rax, 0x3
      003c  call 005f ; runtime at pc 2, roots eax esi
      0041  shl rax, 0x3
      0045  add rax, r14
      0048  jmp 0016
    cold: ; poll [pc 2: v0, v2, v3]
      004a  sub rax, r14
      004d  shr rax, 0x3
      0051  call 005f ; runtime at pc 2, roots eax esi
      0056  shl rax, 0x3
      005a  add rax, r14
      005d  jmp 0026
    stubs:
      005f  mov qword ptr [r15+0x28], 0x0
      0067  jmp qword ptr [r15+0x50]
    ");
}

#[test]
fn a_cold_call_keeps_its_spills_to_itself() {
    let graph = "
        b0(v0: ref, v1: int):
          jump -> b1
        b1 <- b0, b5:
          v2 = phi 0, v4
          poll [pc 2: v0, v1, v2]
          v3 = load int c64+8 v0
          branch eq v3, v2 -> b2 @0.0001, b3
        b2:
          call m24 slot3 v0 [pc 5: v0, v1, v2]
          jump -> b4
        b3:
          jump -> b4
        b4 <- b2, b3:
          v4 = add v2, 1
          branch lt v4, v1 -> b5 @100, b6
        b5:
          jump -> b1
        b6:
          return";
    assert_snapshot!(listing(graph), @"
      0000  cmp rsp, [r15]
      0003  jb 0048
      0005  sub rsp, 0x18
    b0: ; runs 1.000
      0009  xor eax, eax
    b1: ; runs 101.000
      000b  cmp rsp, [r15]
      000e  jb 004c
      0010  cmp [r14+rsi*8+0x8], eax
      0015  je 0023
    b4: ; runs 101.000
      0017  add eax, 0x1
      001a  cmp eax, edx
      001c  jl 000b
    b6: ; runs 1.000
      001e  add rsp, 0x18
      0022  ret
    b2: ; runs 0.010
      0023  mov [rsp], esi
      0026  mov [rsp+0x8], edx
      002a  mov [rsp+0x10], eax
      002e  mov eax, [r14+rsi*8]
      0032  mov eax, [r14+rax+0x64]
      0037  call qword ptr [r14+rax] ; invoke at pc 5, roots [rsp+0x0]
      003b  mov eax, [rsp+0x10]
      003f  mov edx, [rsp+0x8]
      0043  mov esi, [rsp]
      0046  jmp 0017
    cold: ; v0: ref = parameter 0
      0048  jmp qword ptr [r15+0x58]
    cold: ; poll [pc 2: v0, v1, v2]
      004c  call 0053 ; runtime at pc 2, roots esi
      0051  jmp 0010
    stubs:
      0053  mov qword ptr [r15+0x28], 0x0
      005b  jmp qword ptr [r15+0x50]
    ");
}

#[test]
fn checks_read_memory_and_an_update_is_one_instruction() {
    let graph = "
        b0(v0: ref, v1: int, v2: long):
          v3 = check_null v0 [pc 0: v0, v1, v2]
          v4 = length v3
          v5 = check_bounds v1, v4 [pc 0: v0, v1, v2]
          v6 = load long element v3, v5
          v7 = xor v6, v2
          store long element v3, v5, v7
          return";
    assert_snapshot!(listing(graph), @"
      0000  sub rsp, 0x8
    b0: ; runs 1.000
      0004  cmp edx, [r14+rsi*8+0x8]
      0009  jae 0019
      000b  lea rsi, [r14+rsi*8]
      000f  xor [rsi+rdx*8+0x10], rcx
      0014  add rsp, 0x8
      0018  ret
    cold: ; v5 = check_bounds v1, v4 [pc 0: v0, v1, v2]
      0019  test esi, esi
      001b  je 0024
      001d  jmp 001f
    stubs:
      001f  call 0029 ; exit for Check(Bounds) at pc 0, roots esi
      0024  call 0029 ; exit for Check(Null) at pc 0, roots esi
      0029  mov qword ptr [r15+0x28], 0x1
      0031  jmp qword ptr [r15+0x50]
    ");
}

#[test]
fn a_handler_finds_its_values_on_the_stack() {
    let graph = "
        b0(v0: ref{non_null}, v1: double):
          v2: double = call m24 interface c72 key16 slot2 v0, object4 [pc 4 try: v0, v1]
          try -> b1, b2 @0.001
        b1:
          v3 = mul v2, 2.5d
          return v3
        b2:
          v4 = caught_exception
          store ref c64+8 v0, v4
          return v1";
    assert_snapshot!(listing(graph), @"
      0000  cmp rsp, [r15]
      0003  jb 0076
      0005  sub rsp, 0x18
    b0: ; runs 1.000
      0009  mov ecx, [r14+rsi*8]
      000d  mov eax, 0x10
      0012  and eax, [r14+rcx+0x2c]
      0017  add eax, [r14+rcx+0x28]
      001c  cmp dword ptr [r14+rax], 0x48
      0021  jne 007a
      0023  mov eax, [r14+rax+0x4]
      0028  mov eax, [r14+rax+0x8]
      002d  test eax, eax
      002f  je 007a
      0031  mov edx, 0x0 ; object 4
      0036  mov [rsp], esi
      0039  vmovsd [rsp+0x8], xmm0
      003f  call qword ptr [r14+rax] ; invoke at pc 4, roots [rsp+0x0], lands at 0050
    b1: ; runs 0.999
      0043  vmulsd xmm0, xmm0, [0xb0]
      004b  add rsp, 0x18
      004f  ret
    b2: ; runs 0.001
      0050  mov esi, [rsp]
      0053  mov [r14+rsi*8+0x8], eax
      0058  lea rcx, [rsi+0x1]
      005c  shr rcx, 0x6
      0060  cmp byte ptr [r14+rcx-0x4000000], 0x1
      0069  jne 0091
      006b  vmovsd xmm0, [rsp+0x8]
      0071  add rsp, 0x18
      0075  ret
    cold: ; v0: ref{non_null} = parameter 0
      0076  jmp qword ptr [r15+0x58]
    cold: ; v2: double = call m24 interface c72 key16 slot2 v0, object4 [pc 4 try: v0, v1]
      007a  mov [r15+0x30], rsi
      007e  mov qword ptr [r15+0x38], 0x18
      0086  call 009c ; runtime at pc 4, roots esi, deoptimizes if it throws
      008b  mov eax, [r15+0x48]
      008f  jmp 0031
    cold: ; store ref c64+8 v0, v4
      0091  mov byte ptr [r14+rcx-0x4000000], 0x1
      009a  jmp 006b
    stubs:
      009c  mov qword ptr [r15+0x28], 0x8
      00a4  jmp qword ptr [r15+0x50]
    ");
}

#[test]
fn identical_blocks_are_written_once() {
    let graph = "
        b0(v0: ref, v1: int):
          v2 = instance_of c72/display56 v0
          branch ne v2, 0 -> b1 @9, b2
        b1:
          v3 = and v1, 4
          branch ne v3, 0 -> b3 @9, b4
        b2:
          return 0
        b3:
          return 1
        b4:
          return 0";
    assert_snapshot!(listing(graph), @"
    b0: ; runs 1.000
      0000  mov eax, [r14+rsi*8]
      0004  cmp dword ptr [r14+rax+0x38], 0x48
      000a  jne 0017
    b1: ; runs 0.900
      000c  test dl, 0x4
      000f  je 0017
    b3: ; runs 0.810
      0011  mov eax, 0x1
      0016  ret
    b4: ; runs 0.090
      0017  xor eax, eax
      0019  ret
    ");
}

#[test]
fn a_bounds_check_stands_in_for_the_null_checks_before_it() {
    let graph = "
        b0(v0: ref, v1: int):
          v2 = check_null v0 [pc 0: v0, v1]
          v3 = load ref c64+8 v2
          v4 = check_null v3 [pc 2: v3, v1]
          v5 = length v4
          v6 = check_bounds v1, v5 [pc 2: v3, v1]
          v7 = load int element v4, v6
          return v7";
    assert_snapshot!(listing(graph), @"
      0000  sub rsp, 0x8
    b0: ; runs 1.000
      0004  mov eax, [r14+rsi*8+0x8]
      0009  cmp edx, [r14+rax*8+0x8]
      000e  jae 001d
      0010  lea rax, [r14+rax*8]
      0014  mov eax, [rax+rdx*4+0x10]
      0018  add rsp, 0x8
      001c  ret
    cold: ; v6 = check_bounds v1, v5 [pc 2: v3, v1]
      001d  test esi, esi
      001f  je 002c
      0021  test eax, eax
      0023  je 0031
      0025  jmp 0027
    stubs:
      0027  call 0036 ; exit for Check(Bounds) at pc 2, roots eax
      002c  call 0036 ; exit for Check(Null) at pc 0, roots esi
      0031  call 0036 ; exit for Check(Null) at pc 2, roots eax
      0036  mov qword ptr [r15+0x28], 0x1
      003e  jmp qword ptr [r15+0x50]
    ");
}

#[test]
fn a_null_check_is_not_put_off_past_a_store_or_a_field_beyond_the_zeros() {
    for between in ["store int c64+8 v2, 1", "v9 = load int c64+4096 v2"] {
        let graph = format!(
            "b0(v0: ref):
               v2 = check_null v0 [pc 0: v0]
               {between}
               v3 = check_class c64 v2 [pc 2: v0]
               return v3"
        );
        let listing = listing(&graph);
        assert!(listing.find("test esi, esi") < listing.find("r14"), "{listing}");
    }
}
