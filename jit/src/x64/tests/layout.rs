//! Which blocks are written, and in what order.

use insta::assert_snapshot;

use super::fired;
use super::listings::listing;

#[test]
fn the_likelier_way_falls_through() {
    let order = |weight: f32| {
        let graph =
            format!("b0(v0: ref):\nbranch eq v0, null -> b1 @{weight}, b2\nb1:\nreturn 1\nb2:\nreturn 2");
        let listing = listing(&graph);
        listing
            .lines()
            .filter_map(|line| line.split_once(": ;"))
            .map(|(block, _)| block)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!([order(9.0), order(0.1)], ["b0 b1 b2", "b0 b2 b1"]);
}

#[test]
fn blocks_are_merged_only_if_their_code_is_the_same() {
    let three_ways = |last| {
        format!(
            "b0(v0: int):\nswitch v0 -> b1 (1), b2 (2), b3 (default) @9\nb1:\nreturn 5\nb2:\nreturn {last}\nb3:\nreturn 7"
        )
    };
    assert_eq!([5, 6].map(|last| fired(&three_ways(last), "merged-twin-block")), [1, 0]);
}

#[test]
fn an_empty_block_is_skipped_unless_its_edge_has_a_move() {
    let graph = "
        b0(v0: int):
          switch v0 -> b1 (1), b2 (2), b3 (default) @9
        b1:
          jump -> b4
        b2:
          jump -> b4
        b3:
          jump -> b4
        b4 <- b1, b2, b3:
          v1 = phi v0, 77, v0
          call m24 v1 [pc 0]
          return";
    assert_eq!(fired(graph, "skipped-empty-block"), 2);
    assert_snapshot!(listing(graph), @"
      0000  cmp rsp, [r15]
      0003  jb 0023
      0005  sub rsp, 0x8
    b0: ; runs 1.000
      0009  cmp esi, 0x2
      000c  je 001c
    b4: ; runs 1.000
      000e  mov eax, 0x18
      0013  call qword ptr [r14+0x18] ; invoke at pc 0
      0017  add rsp, 0x8
      001b  ret
    b2: ; runs 0.091
      001c  mov esi, 0x4d
      0021  jmp 000e
    cold: ; v0: int = parameter 0
      0023  jmp qword ptr [r15+0x58]
    ");
}
