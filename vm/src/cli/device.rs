//! `--android`, and the options that describe the device.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use dalvik_run::Config;

use super::Refusal;
use super::arguments::App;

const LARGEST_PROFILE: u64 = 1 << 20;

pub fn configure(config: Config, options: &App, is_android: bool) -> Result<Config, Refusal> {
    let config = config.android(is_android);
    match (&options.device, &options.app_storage) {
        (_, Some(_)) if !is_android => Err(Refusal("--app-storage needs an APK, or --android".to_owned())),
        (Some(path), _) => change_device(config, path)
            .map_err(|Refusal(cause)| Refusal(format!("{}: {cause}", path.display()))),
        (None, _) => Ok(config),
    }
}

fn change_device(config: Config, path: &Path) -> Result<Config, Refusal> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(LARGEST_PROFILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_PROFILE {
        return Err(Refusal(format!("a device profile has at most {} MiB", LARGEST_PROFILE >> 20)));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(config.device(&text)?),
        _ => Err(Refusal("it is neither UTF-8, nor UTF-16 with a byte order mark".to_owned())),
    }
}
