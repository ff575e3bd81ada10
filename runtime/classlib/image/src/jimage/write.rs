//! Lays out a `lib/modules`.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::*;
use crate::write::words;

const MAGIC: usize = 0xcafe_dada;
const VERSION: usize = 1 << 16;
const COMPRESSION_MAGIC: u32 = 0xcafe_fafa;

#[derive(Default)]
pub struct JimageBuilder {
    strings: Vec<u8>,
    string_offsets: HashMap<String, usize>,
    locations: Vec<u8>,
    location_offsets: BTreeMap<String, usize>,
    contents: Vec<u8>,
    /// The names of what each listing holds.
    listings: BTreeMap<String, BTreeSet<String>>,
    /// The modules that have each package, and whether they have files right in it.
    packages: BTreeMap<String, BTreeMap<String, bool>>,
}

impl JimageBuilder {
    pub fn new() -> Self {
        // The offset 0 is for the empty string, and for the location of a free slot.
        let mut builder = Self { locations: vec![0], ..Self::default() };
        builder.string("");
        builder
    }

    /// A file such as `java/lang/Object.class`.
    pub fn add(&mut self, module: &str, path: &str, stored: Stored) {
        let mut child = format!("/{module}/{path}");
        self.place(&child, stored);
        for (depth, (end, _)) in path.rmatch_indices('/').enumerate() {
            let modules = self.packages.entry(path[..end].replace('/', ".")).or_default();
            *modules.entry(module.to_owned()).or_default() |= depth == 0;
            child = self.list(format!("/modules/{module}/{}", &path[..end]), child);
        }
        child = self.list(format!("/modules/{module}"), child);
        self.list("/modules".to_owned(), child);
    }

    pub fn finish(mut self) -> Vec<u8> {
        for (package, modules) in std::mem::take(&mut self.packages) {
            let pairs =
                modules.iter().flat_map(|(module, has_files)| [usize::from(!has_files), self.string(module)]);
            let (name, pairs) = (format!("/packages/{package}"), words(&pairs.collect::<Vec<_>>()));
            self.place(&name, Stored::Plain(&pairs));
            self.list("/packages".to_owned(), name);
        }
        // In this order a folder comes after those in it, whose locations it needs.
        for (name, children) in std::mem::take(&mut self.listings).into_iter().rev() {
            let offsets: Vec<_> = children.iter().map(|child| self.location_offsets[child]).collect();
            self.place(&name, Stored::Plain(&words(&offsets)));
        }
        let (redirects, slots) = self.perfect_hash();
        let (count, locations, strings) = (self.location_offsets.len(), self.locations, self.strings);
        let header = [MAGIC, VERSION, 0, count, slots.len(), locations.len(), strings.len()];
        [words(&header), words(&redirects), words(&slots), locations, strings, self.contents].concat()
    }

    /// Returns the listing's name.
    fn list(&mut self, listing: String, child: String) -> String {
        self.listings.entry(listing.clone()).or_default().insert(child);
        listing
    }

    fn place(&mut self, name: &str, stored: Stored) {
        let mut location = Location::default();
        for (kind, part) in parts(name) {
            location[kind] = self.string(part);
        }
        location[OFFSET] = self.contents.len();
        match stored {
            Stored::Plain(bytes) => {
                location[SIZE] = bytes.len();
                self.contents.extend_from_slice(bytes);
            }
            Stored::Deflated(stream, size) => {
                (location[COMPRESSED_SIZE], location[SIZE]) = (COMPRESSION_HEADER_SIZE + stream.len(), size);
                let (method, no_settings, is_last_step) = (self.string("zip") as u32, u32::MAX, 1);
                self.contents.extend(COMPRESSION_MAGIC.to_le_bytes());
                self.contents.extend([stream.len() as u64, size as u64].map(u64::to_le_bytes).as_flattened());
                self.contents.extend([method, no_settings].map(u32::to_le_bytes).as_flattened());
                self.contents.push(is_last_step);
                self.contents.extend_from_slice(stream);
            }
        }
        self.location_offsets.insert(name.to_owned(), self.locations.len());
        for (kind, value) in location.into_iter().enumerate().filter(|&(_, value)| value != 0) {
            let bytes = &(value as u64).to_be_bytes()[(value as u64).leading_zeros() as usize / 8..];
            self.locations.push((kind << 3 | (bytes.len() - 1)) as u8);
            self.locations.extend_from_slice(bytes);
        }
        self.locations.push(0);
    }

    fn string(&mut self, text: &str) -> usize {
        *self.string_offsets.entry(text.to_owned()).or_insert_with(|| {
            let offset = self.strings.len();
            self.strings.extend(text.bytes().chain([0]));
            offset
        })
    }

    /// The redirects and the slots. The names that share a redirect get the first seed that finds each a free slot.
    fn perfect_hash(&self) -> (Vec<usize>, Vec<usize>) {
        // Spare slots shorten the search. With an even count, no seed would part names whose low bits agree.
        let count = (self.location_offsets.len() * 5 / 4) | 1;
        let mut groups = vec![Vec::new(); count];
        for (name, &location) in &self.location_offsets {
            groups[hash(name, FIRST_SEED) % count].push((name, location));
        }
        let mut groups: Vec<_> = groups.iter().enumerate().filter(|(_, group)| !group.is_empty()).collect();
        groups.sort_by_key(|(_, group)| std::cmp::Reverse(group.len()));
        let (mut redirects, mut slots) = (vec![0; count], vec![0; count]);
        for (redirect, group) in groups {
            let slot = |name: &str, seed| hash(name, seed) % count;
            let fits = |&seed: &u32| {
                let wanted = group.iter().map(|(name, _)| slot(name, seed));
                wanted.filter(|&slot| slots[slot] == 0).collect::<BTreeSet<_>>().len() == group.len()
            };
            let seed = (1..1 << 31).find(fits).expect("some seed parts a handful of names");
            redirects[redirect] = seed as usize;
            group.iter().for_each(|&(name, location)| slots[slot(name, seed)] = location);
        }
        (redirects, slots)
    }
}
