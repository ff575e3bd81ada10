//! The image itself. The assembler copies it in, which spares rustc from holding it as a constant.

std::arch::global_asm!(
    ".pushsection .rodata.dalvik_classlib, \"a\"",
    ".balign 4096",
    ".globl dalvik_classlib_image",
    ".hidden dalvik_classlib_image",
    "dalvik_classlib_image:",
    include_str!(concat!(env!("OUT_DIR"), "/incbin.s")),
    ".popsection",
);

const IMAGE_SIZE: usize = include!(concat!(env!("OUT_DIR"), "/image_size.rs"));

// SAFETY: the assembly above defines the symbol as read-only bytes, and the build script that wrote
// those bytes also wrote their number.
unsafe extern "C" {
    safe static dalvik_classlib_image: [u8; IMAGE_SIZE];
}

pub fn image() -> &'static [u8] {
    &dalvik_classlib_image
}
