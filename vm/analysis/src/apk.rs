//! What our `android.content.Context` knows of the APK: the native methods of `dalvik.run.Apk`.

use std::sync::OnceLock;

use dalvik_android::{manifest, signing};
use dalvik_dex::input::Input;
use dalvik_run::{Error, Exception, Result, Value, Vm};

const MANIFEST: &str = "AndroidManifest.xml";

/// Nothing is read until the program asks, so a damaged manifest or signature stops only code that needs it.
pub fn install(vm: &'static Vm, input: &'static Input) -> Result<()> {
    let class = vm.class("dalvik.run.Apk")?;
    let fault = move |class: &str, cause: String| {
        Error::from(Exception::new(class, &format!("{}: {cause}", input.origin())))
    };
    let unreadable = move |cause| fault("java.lang.IllegalStateException", cause);
    let text = |argument: &Value| match argument {
        Value::Object(string) => string.to_text(),
        _ => Err(Exception::new("java.lang.NullPointerException", "the name is null").into()),
    };

    class.method("path")?.replace(move |_| {
        let path = input.path().and_then(|path| std::path::absolute(path).ok());
        Ok(path.map_or_else(|| input.origin().to_string(), |path| path.display().to_string()).into())
    })?;
    let attributes = OnceLock::new();
    class.method("manifestAttribute")?.replace(move |arguments| {
        let all = attributes
            .get_or_init(|| read_manifest(input))
            .as_ref()
            .map_err(|cause| unreadable(cause.clone()))?;
        let wanted = text(&arguments[0])?;
        Ok(all.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.as_str()).into())
    })?;
    class
        .method("entryNames")?
        .replace(move |_| array_of(vm, "java.lang.String", input.entry_names().map(Value::from).collect()))?;
    class.method("read")?.replace(move |arguments| {
        let entry = input.resource(&text(&arguments[0])?);
        let entry = entry.map_err(|cause| Exception::new("java.io.IOException", &cause.to_string()))?;
        Ok(entry.map(|entry| vm.array::<u8>(&entry.bytes)).transpose()?.into())
    })?;
    for (method, wants_lineage) in [("blockSigners", false), ("lineage", true)] {
        class.method(method)?.replace(move |_| {
            let block = signing::read_block(input);
            let found = block.as_deref().and_then(signing::certificates);
            let found = found.ok_or_else(|| unreadable("the APK signing block is damaged".to_owned()))?;
            let chosen = if wants_lineage { found.lineage } else { found.signers };
            let arrays = chosen.into_iter().map(|certificate| vm.array(certificate).map(Value::from));
            array_of(vm, "byte[]", arrays.collect::<Result<_>>()?)
        })?;
    }
    Ok(())
}

fn read_manifest(input: &Input) -> Result<Vec<(String, String)>, String> {
    let entry = input.resource(MANIFEST).map_err(|cause| cause.to_string())?;
    let entry = entry.ok_or(format!("there is no {MANIFEST}, so the package's name is unknown"))?;
    let attributes =
        manifest::root_attributes(&entry.bytes).filter(|all| all.iter().any(|(name, _)| name == "package"));
    attributes.ok_or(format!("{MANIFEST} is damaged, or names no package"))
}

fn array_of(vm: &Vm, component: &str, elements: Vec<Value>) -> Result<Value> {
    let array = vm.class(component)?.new_array(elements.len())?;
    elements.into_iter().enumerate().try_for_each(|(index, element)| array.set(index, element))?;
    Ok(array.into())
}
