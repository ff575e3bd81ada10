//! Finding the members of classes and interfaces, and what unloading them gives back.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use dalvik_dex::AccessFlags;
use dalvik_dex::model::{self, Annotation, EncodedAnnotation, Visibility};
use dalvik_engine::inside::InsideClass;
use dalvik_run::{Config, Error, Value, Vm};
use dalvik_tests::in_repository;

static CLASSES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lookups");
    let source = in_repository("tests/api/Lookups.java");
    assert!(Command::new("javac").arg("-d").arg(&folder).arg(source).status().unwrap().success());
    folder
});

fn text(value: Value) -> String {
    value.into_object().unwrap().to_text().unwrap()
}

#[test]
fn a_method_is_found_once_by_whatever_paths_it_is_inherited() {
    let vm = Vm::new(Config::new().class_path(&*CLASSES)).unwrap();
    let find = |class: &str, name| vm.class(&format!("Lookups${class}")).unwrap().method(name);
    #[rustfmt::skip]
    let holders = [
        ("Top", "plain", "Lookups$Top"), ("Top", "inherited", "Lookups$Top"), ("Top", "make", "Lookups$Top"),
        ("Top", "hidden", "Lookups$Top"), ("Top", "overloaded(int)", "Lookups$Top"),
        ("Top", "toString", "Lookups$Top"), ("Top", "hashCode", "java.lang.Object"),
        ("Left", "plain", "Lookups$Left"), ("Bottom", "inherited", "Lookups$Top"),
        ("Bottom", "replaced", "Lookups$Right"), ("Bottom", "plain", "Lookups$Left"),
        ("Bottom", "get", "Lookups$Bottom"), ("Bottom", "compareTo", "Lookups$Bottom"),
        ("Bottom", "compareTo(java.lang.Object)", "Lookups$Bottom"), ("Bottom", "toString", "Lookups$Top"),
        ("Whole", "replaced", "Lookups$Right"), ("Whole", "toString", "java.lang.Object"),
        ("Whole", "compareTo", "Lookups$Bottom"), ("Whole", "opened(int)", "Lookups$Whole"),
    ];
    for (class, name, holder) in holders {
        assert_eq!(find(class, name).unwrap().class().name(), holder, "{class}.{name}");
    }
    for class in ["Bottom", "Whole"] {
        assert_eq!(find(class, "get").unwrap().descriptor(), "()Ljava/lang/String;");
        assert_eq!(find(class, "compareTo").unwrap().parameter_types(), ["Lookups$Bottom"]);
        assert!(matches!(find(class, "make"), Err(Error::NotFound(_))));
        assert!(matches!(find(class, "overloaded"), Err(Error::Ambiguous(_))));
    }
    assert!(matches!(find("Whole", "opened"), Err(Error::Ambiguous(_))));

    let whole = [vm.class("Lookups$Whole").unwrap().new_object(&[]).unwrap().into()];
    assert_eq!(text(find("Top", "plain").unwrap().call(&whole).unwrap()), "plain");
    assert_eq!(text(find("Top", "replaced").unwrap().call(&whole).unwrap()), "right");
    assert_eq!(text(find("Top", "make").unwrap().call(&[]).unwrap()), "private");
    let constant = vm.class("Lookups$Top").unwrap().field("CONSTANT").unwrap();
    assert_eq!(text(constant.get(None).unwrap()), "constant");
}

/// Keys that only grew would wrap in the end, and long before that make tables as large as their differences.
#[test]
fn the_supertype_keys_of_unloaded_interfaces_are_used_again() {
    let access = AccessFlags::PUBLIC | AccessFlags::INTERFACE | AccessFlags::ABSTRACT;
    let mut interface = model::Class::new("LTask;".into(), access, Some("Ljava/lang/Object;".into()));
    interface.interfaces.push("Ljava/lang/Runnable;".into());
    let dex = dalvik_dex::write::write_file(&[interface]).unwrap();

    let vm = Vm::new(Config::new()).unwrap();
    let (runnable, collect) =
        (vm.class("java.lang.Runnable").unwrap(), vm.class("java.lang.System").unwrap());
    let round = || {
        let load = |_| vm.load_bytes("task.dex", dex.clone()).unwrap().class("Task").unwrap();
        let tasks: Vec<_> = (0..50).map(load).collect();
        assert!(tasks.iter().all(|task| task.is_subtype_of(&runnable)));
        assert!(tasks.windows(2).all(|pair| !pair[0].is_subtype_of(&pair[1])));
        let highest = tasks.iter().map(|task| task.runtime_class().layout().supertype_key).max();
        drop(tasks);
        collect.method("gc").unwrap().call(&[]).unwrap();
        highest.unwrap()
    };
    let highest: Vec<_> = (0..6).map(|_| round()).collect();
    assert_eq!(highest[5], highest[3], "{highest:?}");
}

#[test]
fn a_damaged_annotation_in_dex_stops_only_the_reading_of_annotations() {
    const MARK: i32 = 0x4b4e_554a;
    let annotation = |visibility, descriptor: &str, value| Annotation {
        visibility,
        value: EncodedAnnotation { descriptor: descriptor.into(), elements: vec![("value".into(), value)] },
    };
    let thrown = model::Value::Array(vec![model::Value::Type("Ljava/io/IOException;".into())]);
    let junk = annotation(Visibility::Runtime, "LJunk;", model::Value::Int(MARK));
    let mut method =
        model::Method::new("run".into(), "()V".into(), AccessFlags::PUBLIC | AccessFlags::NATIVE, None);
    method.annotations =
        vec![junk.clone(), annotation(Visibility::System, "Ldalvik/annotation/Throws;", thrown)];
    let mut class =
        model::Class::new("LMade;".into(), AccessFlags::PUBLIC, Some("Ljava/lang/Object;".into()));
    (class.annotations, class.methods) = (vec![junk], vec![method]);
    let mut dex = dalvik_dex::write::write_file(&[class]).unwrap();
    let value = dex.windows(4).position(|bytes| bytes == MARK.to_le_bytes()).unwrap();
    dex[value - 1] = 0x05;

    let vm = Vm::new(Config::new()).unwrap();
    let ask = |object: &dalvik_run::Object, name| object.call(name, &[]);
    let first = |array: Result<Value, Error>| {
        array.unwrap().into_object().unwrap().get(0).unwrap().into_object().unwrap()
    };
    let made = vm.load_bytes("made.dex", dex).unwrap().class("Made").unwrap().object().unwrap();
    let run = first(ask(&made, "getDeclaredMethods"));
    assert_eq!(text(ask(&made, "getSimpleName").unwrap()), "Made");
    assert_eq!(text(ask(&first(ask(&run, "getExceptionTypes")), "getName").unwrap()), "java.io.IOException");
    for element in [made, run] {
        let error = ask(&element, "getDeclaredAnnotations").unwrap_err().to_string();
        assert!(error.contains("AnnotationFormatError"), "{error}");
    }
}
