//! The library's layers import only downwards. `src/lib.rs` says what each is for.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// From the lowest up.
const LAYERS: [&str; 14] = [
    "support", "model", "words", "read", "elastic", "sources", "load", "analysis", "plan", "simulate", "view", "pack",
    "present", "engine",
];

pub fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// A file of the library, without its comments.
pub struct Module {
    /// Such as `["read", "slurm", "job"]`.
    pub path: Vec<String>,
    pub code: String,
}

impl Module {
    /// Every path in it that begins with `crate` or `super`, spelled out from the crate's root.
    pub fn imports(&self) -> Vec<Vec<String>> {
        // Its unit tests stand one module deeper, and import nothing that it could not.
        let code = self.code.split("#[cfg(test)]").next().unwrap_or_default();
        let starts = ["crate::", "super::"].into_iter().flat_map(|start| code.match_indices(start));
        let starts = starts.filter(|&(at, _)| !code[..at].ends_with("::"));
        let absolute = |path: Vec<&str>| {
            let ups = path.iter().take_while(|&&part| part == "super").count();
            let (base, rest) = if ups > 0 { (&self.path[..self.path.len() - ups], ups) } else { (&[][..], 1) };
            base.iter().cloned().chain(path[rest..].iter().map(|&part| part.to_owned())).collect()
        };
        starts.flat_map(|(at, _)| paths(&mut &code[at..])).map(absolute).collect()
    }
}

/// Takes one path off the text, and gives each path that its braces stand for.
fn paths<'a>(text: &mut &'a str) -> Vec<Vec<&'a str>> {
    *text = text.trim_start();
    if let Some(mut list) = text.strip_prefix('{') {
        let mut all = Vec::new();
        while !list.trim_start().starts_with('}') {
            all.extend(paths(&mut list));
            list = list[list.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        *text = &list.trim_start()[1..];
        return all;
    }
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    *text = rest.trim_start_matches("::");
    let tails = if rest.starts_with("::") { paths(text) } else { vec![Vec::new()] };
    tails.into_iter().map(|tail| [name].into_iter().chain(tail).collect()).collect()
}

pub fn modules_of(layer: &str) -> Vec<Module> {
    let files = WalkDir::new(source_folder().join(layer)).into_iter().map(|entry| entry.unwrap().into_path());
    let module = |file: PathBuf| {
        let parts = file.strip_prefix(source_folder()).unwrap().with_extension("");
        let path = parts.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod").collect();
        let text = std::fs::read_to_string(&file).unwrap();
        let code = Vec::from_iter(text.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n");
        Module { path, code }
    };
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).map(module).collect()
}

#[test]
fn imports_are_found_in_every_form() {
    let code = "use crate::{a::{B, c::D as E}, f};\nuse super::super::g;\nfn h() { super::i::j(crate::k::L) }";
    let module = Module { path: ["x", "y", "z"].map(str::to_owned).to_vec(), code: code.to_owned() };
    let found = Vec::from_iter(module.imports().iter().map(|path| path.join("::")));
    assert_eq!(found, ["a::B", "a::c::D", "f", "k::L", "x::g", "x::y::i::j"]);
}

#[test]
fn every_module_of_the_library_is_a_layer() {
    let entries = std::fs::read_dir(source_folder()).unwrap();
    let found = BTreeSet::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    let expected = LAYERS.into_iter().chain(["lib.rs", "build.rs", "bin", "page", "manual"]);
    assert_eq!(found, expected.map(str::to_owned).collect());
}

/// This also refuses an import through a re-export in `lib.rs`, which would hide the layer that it is from.
#[test]
fn each_layer_imports_only_from_those_below_it() {
    let mut upward = Vec::new();
    for (level, layer) in LAYERS.into_iter().enumerate() {
        for module in modules_of(layer) {
            // An exported macro can only be named at the crate's root.
            let is_allowed = |first: &str| {
                LAYERS[..=level].contains(&first) || (layer == "words" && first.starts_with("catalogue_"))
            };
            let imports = module.imports().into_iter().filter(|path| !is_allowed(&path[0]));
            upward.extend(imports.map(|path| format!("{} imports {}", module.path.join("::"), path.join("::"))));
        }
    }
    assert_eq!(upward, [""; 0]);
}

/// Their results are typed facts, which `present` puts into words.
#[test]
fn the_layers_that_work_things_out_word_nothing_but_their_errors() {
    let modules = ["load", "analysis", "plan", "simulate"].into_iter().flat_map(modules_of);
    let has_wording = |module: &Module| module.imports().iter().any(|path| path[0] == "words");
    let wordy = modules.filter(|module| has_wording(module) && module.path.last().unwrap() != "error");
    assert_eq!(Vec::from_iter(wordy.map(|module| module.path.join("::"))), [""; 0]);
}

/// For each module of a layer, the siblings that it or anything inside it imports.
type SiblingImports = BTreeMap<Vec<String>, BTreeSet<Vec<String>>>;

/// Also gives each import that a module makes from the `mod.rs` of a folder that it is in.
fn imports_within(modules: &[Module]) -> (SiblingImports, Vec<String>) {
    let mut of_siblings = SiblingImports::new();
    let mut of_parents = Vec::new();
    for module in modules {
        for import in module.imports() {
            let defines_it = |other: &&Module| import.starts_with(&other.path);
            let Some(target) = modules.iter().filter(defines_it).max_by_key(|other| other.path.len()) else { continue };
            let shared = module.path.iter().zip(&target.path).take_while(|(own, other)| own == other).count();
            if shared == module.path.len() {
                continue;
            }
            if shared == target.path.len() {
                of_parents.push(format!("{} imports {}", module.path.join("::"), import.join("::")));
            } else {
                of_siblings.entry(module.path[..=shared].to_vec()).or_default().insert(target.path[..=shared].to_vec());
            }
        }
    }
    (of_siblings, of_parents)
}

/// The modules that are in a circle of imports, or that import one which is.
fn caught_in_circles(mut imports: SiblingImports) -> Vec<String> {
    loop {
        let left = BTreeSet::from_iter(imports.keys().cloned());
        imports.retain(|_, imported| !imported.is_disjoint(&left));
        if imports.len() == left.len() {
            return left.iter().map(|path| path.join("::")).collect();
        }
    }
}

#[test]
fn circles_and_imports_from_a_parent_are_found() {
    let module =
        |path: &str, code: &str| Module { path: path.split("::").map(str::to_owned).collect(), code: code.into() };
    let (of_siblings, of_parents) = imports_within(&[
        module("x", "use crate::x::a::A;"),
        module("x::a", "use super::b::B;"),
        module("x::b", "use super::c::C;"),
        module("x::b::inner", "use crate::x::a::A;"),
        module("x::c", "use super::X; use crate::y::Y;"),
    ]);
    assert_eq!(caught_in_circles(of_siblings), ["x::a", "x::b"]);
    assert_eq!(of_parents, ["x::c imports x::X"]);
}

/// So a format can be added, and a module understood, without a look at those that use it.
#[test]
fn the_modules_that_read_form_no_circle_and_import_nothing_from_their_parents() {
    for layer in ["read", "elastic"] {
        let (of_siblings, of_parents) = imports_within(&modules_of(layer));
        assert_eq!(of_parents, [""; 0]);
        assert_eq!(caught_in_circles(of_siblings), [""; 0]);
    }
}
