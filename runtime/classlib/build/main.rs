//! Builds the class library's image.

mod image;
#[path = "../src/layout.rs"]
#[allow(dead_code)]
mod layout;

fn main() -> std::io::Result<()> {
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    let mut image = image::ImageBuilder::new();
    image.add_file(layout::TableId::Facts, layout::JDK_VERSION, b"17");
    let bytes = image.finish();
    std::fs::write(out.join("image"), &bytes)?;
    std::fs::write(out.join("incbin.s"), format!(".incbin {:?}", out.join("image")))?;
    std::fs::write(out.join("image_size.rs"), bytes.len().to_string())
}
