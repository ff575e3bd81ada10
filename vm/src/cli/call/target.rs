//! Finds the method that a user names, and a receiver for it.

use dalvik_run::{Class, Error, Method, Object, Result, Value, Vm};

pub struct Target {
    spelling: String,
    /// The class that was named, which may have inherited the method.
    class: Class,
    overloads: Vec<Method>,
}

/// The class and the member in `a.b.C.name`, `a.b.C.name(int,a.b.D)` or `La/b/C;->name(I)V`.
fn split(spelling: &str) -> Option<(&str, &str)> {
    spelling.split_once("->").or_else(|| {
        let dot = spelling[..spelling.find('(').unwrap_or(spelling.len())].rfind('.')?;
        Some((&spelling[..dot], &spelling[dot + 1..]))
    })
}

impl Target {
    pub fn find(vm: &Vm, spelling: &str) -> Result<Self> {
        let not_a_method =
            || Error::NotFound(format!("{spelling} does not name a method, as a.b.C.name does"));
        let (class, member) =
            split(spelling).filter(|(_, member)| !member.starts_with("<clinit>")).ok_or_else(not_a_method)?;
        let class = vm
            .class(class)
            .map_err(|error| if vm.class(spelling).is_ok() { not_a_method() } else { error })?;
        Ok(Self { spelling: spelling.to_owned(), overloads: class.overloads(member)?, class })
    }

    /// The one overload with `count` parameters for which `read` can make arguments, and those.
    pub fn choose(
        &self,
        count: usize,
        read: impl Fn(&Method) -> Result<Vec<Value>>,
    ) -> Result<(&Method, Vec<Value>)> {
        let (mut fitting, mut faults) = (Vec::new(), Vec::new());
        for method in self.overloads.iter().filter(|method| method.parameter_types().len() == count) {
            match read(method) {
                Ok(arguments) => fitting.push((method, arguments)),
                Err(Error::Mismatch(fault)) => faults.push(format!("{method}: {fault}")),
                Err(error) => return Err(error),
            }
        }
        let (spelling, line) = (&self.spelling, |method: &Method| format!("\n  {method}"));
        match (fitting.len(), faults.len()) {
            (1, _) => Ok(fitting.remove(0)),
            (0, 0) => {
                let (noun, all) =
                    (if count == 1 { "argument" } else { "arguments" }, self.overloads.iter().map(line));
                Err(Error::Mismatch(format!(
                    "{spelling} does not take {count} {noun}; there is{}",
                    String::from_iter(all)
                )))
            }
            (0, 1) => Err(Error::Mismatch(faults.remove(0))),
            (0, _) => {
                Err(Error::Mismatch(format!("the arguments fit no overload:\n  {}", faults.join("\n  "))))
            }
            _ => {
                let all: String = fitting.iter().map(|(method, _)| line(method)).collect();
                Err(Error::Ambiguous(format!(
                    "{spelling} is ambiguous; add its parameter types, to choose from:{all}"
                )))
            }
        }
    }

    pub fn call(&self, vm: &Vm, method: &Method, mut arguments: Vec<Value>) -> Result<Value> {
        if !method.is_static() && method.name() != "<init>" {
            arguments.insert(0, self.receiver(vm)?.into());
        }
        method.call(&arguments)
    }

    /// A Kotlin object's `INSTANCE`, a companion's field in its outer class, or else a new object.
    fn receiver(&self, vm: &Vm) -> Result<Object> {
        let name = self.class.name();
        let companion = name
            .rsplit_once('$')
            .and_then(|(outer, simple)| vm.class(outer).and_then(|outer| outer.field(simple)).ok());
        for field in self.class.field("INSTANCE").into_iter().chain(companion) {
            if field.is_static()
                && field.type_name() == name
                && let Some(singleton) = field.get(None)?.into_object()
            {
                return Ok(singleton);
            }
        }
        self.class.new_object(&[]).map_err(|error| match error {
            Error::Mismatch(_) | Error::NotFound(_) => Error::Mismatch(format!(
                "{} is not static, and {name} has neither an INSTANCE nor a constructor with no parameters",
                self.spelling
            )),
            other => other,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn dots_among_the_parameters_do_not_end_the_class() {
        assert_eq!(split("a.C.m(java.lang.String)"), Some(("a.C", "m(java.lang.String)")));
        assert_eq!(split("La/C;->m(I)V"), Some(("La/C;", "m(I)V")));
        assert_eq!(split("m(a.C)"), None);
    }
}
