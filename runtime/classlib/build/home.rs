//! The files of `java.home` that show tools the library: `lib/modules`, the JAR that reads it, and `release`.

use std::collections::HashSet;
use std::io::Write;

use dalvik_classlib_image::jimage::{JimageBuilder, Stored};
use dalvik_classlib_image::{HOME_KEY, ImageBuilder, MODULE_NAMES, MODULES_FILE, TableId};
use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::cache::{Blobs, Cache, Key};
use crate::jmod::Module;
use crate::overlay::Overlay;
use crate::{Result, signatures};

const JRT_READER: &str = "lib/jrt-fs.jar";

/// This comes after all other files of the home have been added.
pub fn add(
    image: &mut ImageBuilder,
    modules: &[Module],
    overlay: &Overlay,
    cache: &Cache,
    version: &str,
) -> Result<()> {
    let names: Vec<_> = modules.iter().map(|module| module.name).collect();
    let mut jimage = JimageBuilder::new();
    for module in modules {
        add_module(&mut jimage, module, &names, cache)
            .map_err(|cause| format!("{}: {cause}", module.name))?;
    }
    add_overlay(image, modules, overlay)?;

    let names = names.join(" ");
    let reader = modules[0].file(JRT_READER).ok_or("the JDK has no lib/jrt-fs.jar")?.read()?;
    let release = format!(
        "IMPLEMENTOR=\"dalvik-run\"\nJAVA_VERSION=\"{version}\"\nMODULES=\"{names}\"\nOS_ARCH=\"x86_64\"\nOS_NAME=\"Linux\"\n"
    );
    for (name, contents) in
        [(MODULES_FILE, jimage.finish()), (JRT_READER, reader), ("release", release.into())]
    {
        image.add_file(TableId::HomeFiles, name, &contents);
    }
    let key =
        image.files(TableId::HomeFiles).fold(Key::default(), |key, (name, file)| key.with(name).with(file));
    image.add_file(TableId::Facts, HOME_KEY, &key.to_string().as_bytes()[..16]);
    image.add_file(TableId::Facts, MODULE_NAMES, names.as_bytes());
    Ok(())
}

fn add_module(jimage: &mut JimageBuilder, module: &Module, all: &[&str], cache: &Cache) -> Result<()> {
    let mut key = Key::default().with(include_str!("home.rs")).with(include_str!("signatures.rs"));
    module.classes().for_each(|class| key.add(class.fingerprint()));
    let blobs = cache.get_or_make(&key, || stripped_classes(module))?;
    for (class, blob) in module.classes().zip(&blobs) {
        let (size, stream) = blob.split_first_chunk().ok_or("a cached class has no size")?;
        let stored = Stored::Deflated(stream, u32::from_le_bytes(*size) as usize);
        jimage.add(module.name, &format!("{}.class", class.name), stored);
    }
    for file in module.files_in("classes/") {
        if file.name == "module-info.class" {
            jimage.add(module.name, file.name, Stored::Plain(&signatures::require_only(&file.read()?, all)?));
        } else if !file.name.ends_with(".class") && !file.name.starts_with("META-INF/") {
            jimage.add(module.name, file.name, Stored::Plain(&file.read()?));
        }
    }
    Ok(())
}

/// Each is its size, and then a zlib stream.
fn stripped_classes(module: &Module) -> Result<Blobs> {
    let mut blobs = Blobs::new();
    for class in module.classes() {
        let stripped =
            signatures::strip(&class.read()?).map_err(|cause| format!("{}: {cause}", class.name))?;
        let mut encoder =
            ZlibEncoder::new((stripped.len() as u32).to_le_bytes().to_vec(), Compression::best());
        encoder.write_all(&stripped)?;
        blobs.push(encoder.finish()?);
    }
    Ok(blobs)
}

/// What the overlay adds to the JDK's packages is in no module, so that compilers see Java 17. Its other classes are
/// left out, since they would hide the real `android.jar` or `org.json` from a tool that reads its class path.
fn add_overlay(image: &mut ImageBuilder, modules: &[Module], overlay: &Overlay) -> Result<()> {
    fn package(class: &str) -> Option<&str> {
        Some(class.rsplit_once('/')?.0)
    }

    let packages: HashSet<_> =
        modules.iter().flat_map(Module::classes).map(|class| package(class.name)).collect();
    for (name, class) in overlay.additions.iter().filter(|(name, _)| packages.contains(&package(name))) {
        image.add_file(TableId::Resources, &format!("{name}.class"), &signatures::strip(class)?);
    }
    Ok(())
}
