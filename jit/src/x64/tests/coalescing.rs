//! Values are made where they will be wanted, unless something else still needs the register.

use insta::assert_snapshot;

use super::fired;
use super::listings::listing;

#[test]
fn parameters_and_arguments_need_no_moves() {
    let graph = "
        b0(v0: int, v1: int):
          v2 = mul v0, 100
          v3 = add v1, v0
          call m24 v0, v3, v2 [pc 0]
          return";
    assert_eq!([fired(graph, "coalesced-parameter"), fired(graph, "coalesced-argument")], [2, 3]);
    assert_snapshot!(listing(graph), @"
      0000  cmp rsp, [r15]
      0003  jb 001c
      0005  sub rsp, 0x8
    b0: ; runs 1.000
      0009  imul ecx, esi, 0x64
      000c  add edx, esi
      000e  mov eax, 0x18
      0013  call qword ptr [r14+0x18] ; invoke at pc 0
      0017  add rsp, 0x8
      001b  ret
    cold: ; v0: int = parameter 0
      001c  jmp qword ptr [r15+0x58]
    ");
}

#[test]
fn arguments_that_change_places_are_exchanged() {
    let graph = "
        b0(v0: int, v1: int):
          call m24 v1, v0 [pc 0]
          return";
    assert_eq!([fired(graph, "coalesced-parameter"), fired(graph, "coalesced-argument")], [0, 0]);
    assert_snapshot!(listing(graph), @"
      0000  cmp rsp, [r15]
      0003  jb 001a
      0005  sub rsp, 0x8
    b0: ; runs 1.000
      0009  xchg rdx, rsi
      000c  mov eax, 0x18
      0011  call qword ptr [r14+0x18] ; invoke at pc 0
      0015  add rsp, 0x8
      0019  ret
    cold: ; v0: int = parameter 0
      001a  jmp qword ptr [r15+0x58]
    ");
}

#[test]
fn the_arms_of_a_diamond_compute_their_phi_in_one_register() {
    let graph = "
        b0(v0: int, v1: int):
          branch lt v0, v1 -> b1 @3, b2
        b1:
          v2 = mul v0, 100
          jump -> b3
        b2:
          v3 = mul v1, 200
          jump -> b3
        b3 <- b1, b2:
          v4 = phi v2, v3
          return v4";
    assert_eq!(fired(graph, "coalesced-phi"), 2);
    assert_snapshot!(listing(graph), @"
    b0: ; runs 1.000
      0000  cmp esi, edx
      0002  jge 0008
    b1: ; runs 0.750
      0004  imul eax, esi, 0x64
    b3: ; runs 1.000
      0007  ret
    b2: ; runs 0.250
      0008  imul eax, edx, 0xc8
    b3: ; runs 1.000
      000e  ret
    ");
}

#[test]
fn phis_that_feed_each_other_keep_their_own_registers() {
    let graph = "
        b0(v0: int, v1: int):
          jump -> b1
        b1 <- b0, b2:
          v2 = phi v0, v3
          v3 = phi v1, v2
          branch lt v2, v3 -> b2 @9, b3
        b2:
          jump -> b1
        b3:
          return v2";
    assert_snapshot!(listing(graph), @"
      0000  cmp rsp, [r15]
      0003  jb 0013
    b0: ; runs 1.000
    b1: ; runs 10.000
      0005  cmp esi, edx
      0007  jge 0010
    b2: ; runs 9.000
      0009  xchg rdx, rsi
    b1: ; runs 10.000
      000c  cmp esi, edx
      000e  jl 0009
    b3: ; runs 1.000
      0010  mov eax, esi
      0012  ret
    cold: ; v0: int = parameter 0
      0013  jmp qword ptr [r15+0x58]
    ");
}
