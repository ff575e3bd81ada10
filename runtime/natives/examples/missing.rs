//! Lists the class library's native methods that have no implementation.

fn main() {
    let mut missing = Vec::new();
    dalvik_natives::for_each_declared(|method| {
        if dalvik_natives::find_by_signature(method).is_none() {
            missing.push(method.to_string());
        }
    });
    missing.sort();
    println!("{}", missing.join("\n"));
}
