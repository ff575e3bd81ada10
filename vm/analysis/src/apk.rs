//! What our `android.content.Context` knows of the APK: the native methods of `dalvik.run.Apk`.

use std::sync::{Arc, OnceLock};

use dalvik_android::manifest;
use dalvik_android::signing::{self, Certificates};
use dalvik_api::{Error, Exception, Result, Value, Vm};
use dalvik_dex::input::Input;

use crate::session::Session;

const MANIFEST: &str = "AndroidManifest.xml";

/// The code of one of the methods.
type Native = fn(&Apk<'_>, &[Value]) -> Result<Value>;

struct Apk<'a> {
    vm: &'a Vm,
    input: &'a Input,
    attributes: &'a OnceLock<Result<Vec<(String, String)>, String>>,
}

/// Nothing is read until the program asks, so a damaged manifest or signature stops only code that needs it.
pub fn install(session: &Arc<Session>) -> Result<()> {
    const NATIVES: [(&str, Native); 6] = [
        ("path", |apk, _| Ok(apk.path().into())),
        ("manifestAttribute", |apk, arguments| apk.attribute(&arguments[0])),
        ("entryNames", |apk, _| {
            array_of(apk.vm, "java.lang.String", apk.input.entry_names().map(Value::from).collect())
        }),
        ("read", |apk, arguments| apk.read(&text(&arguments[0])?)),
        ("blockSigners", |apk, _| apk.certificates(|found| found.signers)),
        ("lineage", |apk, _| apk.certificates(|found| found.lineage)),
    ];
    let class = session.vm.class("dalvik.run.Apk")?;
    NATIVES.into_iter().try_for_each(|(name, native)| {
        let (session, attributes) = (Arc::clone(session), OnceLock::new());
        class.method(name)?.replace(move |arguments| {
            native(&Apk { vm: &session.vm, input: session.input()?, attributes: &attributes }, arguments)
        })
    })
}

impl Apk<'_> {
    fn path(&self) -> String {
        let path = self.input.path().and_then(|path| std::path::absolute(path).ok());
        path.map_or_else(|| self.input.origin().to_string(), |path| path.display().to_string())
    }

    fn attribute(&self, name: &Value) -> Result<Value> {
        let all = self.attributes.get_or_init(|| read_manifest(self.input));
        let (all, wanted) = (all.as_ref().map_err(|cause| self.unreadable(cause))?, text(name)?);
        Ok(all.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.as_str()).into())
    }

    fn read(&self, name: &str) -> Result<Value> {
        let entry = self.input.resource(name);
        let entry = entry.map_err(|cause| Exception::new("java.io.IOException", &cause.to_string()))?;
        Ok(entry.map(|entry| self.vm.array::<u8>(&entry.bytes)).transpose()?.into())
    }

    fn certificates(&self, choose: fn(Certificates<'_>) -> Vec<&[u8]>) -> Result<Value> {
        let block = signing::read_block(self.input);
        let found = block.as_deref().and_then(signing::certificates);
        let found = found.ok_or_else(|| self.unreadable("the APK signing block is damaged"))?;
        let arrays = choose(found).into_iter().map(|certificate| self.vm.array(certificate).map(Value::from));
        array_of(self.vm, "byte[]", arrays.collect::<Result<_>>()?)
    }

    fn unreadable(&self, cause: &str) -> Error {
        Exception::new("java.lang.IllegalStateException", &format!("{}: {cause}", self.input.origin())).into()
    }
}

fn text(argument: &Value) -> Result<String> {
    match argument {
        Value::Object(string) => string.to_text(),
        _ => Err(Exception::new("java.lang.NullPointerException", "the name is null").into()),
    }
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
