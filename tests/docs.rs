//! The documentation leads nowhere that does not exist, and quotes only code that does.

use std::fs;
use std::path::{Path, PathBuf};

use dalvik_tests::in_repository;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

const FOLDERS: [&str; 7] = ["bench", "docs", "examples", "jit", "runtime", "tests", "vm"];

/// What the commands of `docs/internals/fuzzing.md` leave in the tree.
const GENERATED: [&str; 3] = ["artifacts", "corpus", "target"];

/// Every text file, with its text.
fn files() -> impl Iterator<Item = (PathBuf, String)> {
    let roots = FOLDERS.into_iter().chain(["CHANGELOG.md", "README.md"]).map(in_repository);
    let walk = |root| WalkDir::new(root).into_iter().filter_entry(|entry| !is_generated(entry.file_name()));
    roots.flat_map(walk).filter_map(|entry| {
        let path = entry.unwrap().into_path();
        fs::read_to_string(&path).ok().map(|text| (path, text))
    })
}

fn is_generated(name: &std::ffi::OsStr) -> bool {
    GENERATED.iter().any(|generated| name == *generated)
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    files().filter(|(path, _)| path.extension().is_some_and(|extension| extension == "md"))
}

fn events(page: &str) -> Parser<'_> {
    Parser::new_ext(page, Options::ENABLE_TABLES)
}

/// The names that GitHub gives to a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let (mut anchors, mut text) = (Vec::new(), String::new());
    for event in events(&fs::read_to_string(page).unwrap()) {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::End(TagEnd::Heading(_)) => {
                text.retain(|it| it.is_alphanumeric() || " -_".contains(it));
                anchors.push(text.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn resolves(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|name| name == anchor))
}

fn is_missing_path(code: &str) -> bool {
    let is_path = code.split_once('/').is_some_and(|(first, _)| FOLDERS.contains(&first))
        && code.chars().all(|it| it.is_alphanumeric() || "/._-".contains(it));
    is_path && !code.split('/').any(|name| is_generated(name.as_ref())) && !in_repository(code).exists()
}

#[test]
fn every_link_and_path_in_a_page_leads_somewhere() {
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let leads_nowhere = |event| match event {
            Event::Start(Tag::Link { dest_url: link, .. } | Tag::Image { dest_url: link, .. }) => {
                (!link.contains("://") && !resolves(&page, &link)).then_some(link)
            }
            Event::Code(code) => is_missing_path(&code).then_some(code),
            _ => None,
        };
        broken.extend(events(&text).filter_map(leads_nowhere).map(|it| format!("{}: {it}", page.display())));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_that_a_source_names_exists() {
    let mut broken = Vec::new();
    for (file, text) in files() {
        let words = text.split(|it: char| !it.is_alphanumeric() && !"/._-".contains(it));
        let pages = words.map(|word| word.trim_end_matches('.')).filter(|word| word.starts_with("docs/"));
        let missing = pages.filter(|page| !in_repository(page).exists());
        broken.extend(missing.map(|page| format!("{}: {page}", file.display())));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_first_page_for_contributors_quotes_real_code() {
    let page = fs::read_to_string(in_repository("docs/internals/contributing.md")).unwrap();
    let quotes: Vec<_> =
        page.split("```rust\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    assert!(!quotes.is_empty());
    for quote in quotes {
        let has_it = |(path, text): (PathBuf, String)| {
            path.extension().is_some_and(|extension| extension == "rs") && text.contains(quote)
        };
        assert!(files().any(has_it), "no source has\n{quote}");
    }
}
