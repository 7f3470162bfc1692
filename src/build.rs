//! Turns the English catalogue into types, so that a wrong id or placeholder in `text!` does not compile, and joins each
//! language's files into one.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;
use std::{env, fs};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use fluent_syntax::parser::parse;

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);

    let english = joined_files("src/words/en")?;
    fs::write(out.join("entries.rs"), types_of(&english)?)?;
    // Comments are for translators, and need not be downloaded.
    let lines = english.lines().filter(|line| !line.starts_with('#'));
    fs::write(out.join("en.ftl"), String::from_iter(lines.flat_map(|line| [line, "\n"])))?;

    // The site gets the same bytes from a hook in Trunk.toml, and the page knows them by their hash.
    let chinese = joined_files("src/words/zh")?;
    let mut hasher = DefaultHasher::new();
    hasher.write(chinese.as_bytes());
    println!("cargo::rustc-env=CHINESE_HASH={}", hasher.finish());
    fs::write(out.join("zh.ftl"), chinese)?;
    Ok(())
}

/// A language's files in the order of their names, each checked for its syntax.
fn joined_files(folder: &str) -> Result<String, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let files: BTreeSet<PathBuf> =
        fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path())).collect::<Result<_, _>>()?;
    let mut joined = String::new();
    for file in files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "ftl")) {
        let source = fs::read_to_string(file)?;
        parse(source.as_str()).map_err(|(_, errors)| format!("{}: {}", file.display(), errors[0]))?;
        if !source.ends_with('\n') {
            return Err(format!("{} must end in a line break", file.display()).into());
        }
        joined += &source;
    }
    Ok(joined)
}

/// A struct for each entry, with a field for each placeholder.
fn types_of(catalogue: &str) -> Result<String, Box<dyn Error>> {
    let mut types = String::new();
    for entry in &parse(catalogue).map_err(|(_, errors)| errors[0].to_string())?.body {
        let Entry::Message(message) = entry else { continue };
        let id = message.id.name;
        let pattern = message.value.as_ref().ok_or_else(|| format!("{id} has no text"))?;
        let mut placeholders = BTreeSet::new();
        collect_placeholders(pattern, &mut placeholders);
        // Only such an entry can be handed out as a `&'static str`.
        if placeholders.is_empty() && !matches!(pattern.elements[..], [PatternElement::TextElement { .. }]) {
            return Err(format!("{id} has no placeholder, so it must be one line of plain text").into());
        }
        let fields = String::from_iter(placeholders.iter().map(|name| format!("pub {name}: (),")));
        writeln!(types, "pub struct {id} {{ {fields} }}")?;
    }
    Ok(types)
}

fn collect_placeholders<'a>(pattern: &Pattern<&'a str>, found: &mut BTreeSet<&'a str>) {
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let (inline, variants) = match expression {
            Expression::Inline(inline) => (inline, &[][..]),
            Expression::Select { selector, variants } => (selector, &variants[..]),
        };
        if let InlineExpression::VariableReference { id } = inline {
            found.insert(id.name);
        }
        variants.iter().for_each(|variant| collect_placeholders(&variant.value, found));
    }
}
