//! Objects, lists and maps in `--batch`, and fields in `--list`.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use dalvik_tests::in_repository;
use libtest_mimic::Trial;

use crate::command_line::{Case, trial};
use crate::process::{self, dalvik_run};

/// As if an optimizer had taken a parameter from `add`.
const MAPPING: &str = "shop.Till -> Till:
    int takings -> total
    int pay(int,boolean) -> add
      # {\"id\":\"com.android.tools.r8.residualsignature\",\"signature\":\"(I)I\"}
    shop.Till merge(shop.Till) -> add
";

static FILES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("objects");
    process::javac(&in_repository("tests/runner/sources/Till.java"), &folder).unwrap();
    std::fs::write(folder.join("mapping.txt"), MAPPING).unwrap();
    folder
});

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("a list has fields", "--list Till.class NAME,total", 0, "Till\n  static final java.lang.String NAME\n  private int total\n", ""),
    ("a list has what a method takes now", "--mapping mapping.txt --list Till.class takings,pay", 0, "shop.Till\n  private int takings\n  int pay(int,boolean), which now takes (int)\n", ""),
    ("a call takes lists and maps", r#"--call Till.sum Till.class [1,2] {"7":["a","a"]}"#, 0, "3\n", ""),
];

#[rustfmt::skip]
const EXCHANGES: &[(&str, &str)] = &[
    (r#"{"id":1,"new":"Till","args":[6.0],"keep":"a"}"#, r#"{"id":1,"result":"till of 6"}"#),
    (r#"{"id":{"é": [1.0, "\" "]},"this":"a","call":"add","args":[1],"keep":"n"}"#, r#"{"id":{"\u00e9":[1.0,"\" "]},"result":7}"#),
    (r#"{"this":"a","call":"Till.add","args":[{"$ref":"a"}],"keep":"b"}"#, r#"{"result":"till of 14"}"#),
    (r#"{"this":{"$ref":"b"},"set":"total","value":{"$ref":"n"}}"#, r#"{"result":null}"#),
    (r#"{"this":"b","get":"Till.total"}"#, r#"{"result":7}"#),
    (r#"{"new":"Till(int)","args":[6.5]}"#, r#"{"error":"request","message":"void Till.<init>(int): argument 1: '6.5' cannot be read as int"}"#),
    (r#"{"call":"Till.sum","args":[[1,2.0],{"7":["a","b"]}]}"#, r#"{"result":4}"#),
    (r#"{"call":"Till.kind","args":[6]}"#, r#"{"result":"int"}"#),
    (r#"{"call":"Till.kind","args":[6.0]}"#, r#"{"result":"double"}"#),
    (r#"{"call":"Till.kind","args":[[1]]}"#, r#"{"result":"array"}"#),
    (r#"{"call":"Till.kind","args":[{"z":[{"$ref":"b"},null],"a":1.5}]}"#, r#"{"result":"LinkedHashMap{z=[till of 7, null], a=1.5}"}"#),
    (r#"{"call":"Till.field","args":[{"a":["x"]}]}"#, r#"{"result":"x"}"#),
    (r#"{"this":"n","call":"add"}"#, r#"{"error":"request","message":"what \"this\" names is no object"}"#),
    (r#"{"drop":"a"}"#, r#"{"result":null}"#),
    (r#"{"id":"late","this":"a","call":"add"}"#, r#"{"id":"late","error":"request","message":"nothing is kept as \"a\""}"#),
];

fn a_batch_keeps_and_converts() {
    let requests: Vec<_> = EXCHANGES.iter().map(|&(request, _)| request).collect();
    let output = dalvik_run(&FILES, &["--batch", "Till.class"], &requests.join("\n"));
    let answers: Vec<_> = output.stdout.lines().collect();
    assert_eq!(answers, EXCHANGES.iter().map(|&(_, answer)| answer).collect::<Vec<_>>());
}

pub fn trials() -> Vec<Trial> {
    let longer = process::trials("objects", &[("a batch keeps and converts", a_batch_keeps_and_converts)]);
    CASES.iter().map(|case| trial(&FILES, case)).chain(longer).collect()
}
