//! Turns the English catalogue into types, so that a wrong id or placeholder in `text!` does not compile.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

const ENGLISH: &str = "src/words/en";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={ENGLISH}");
    let files: BTreeSet<PathBuf> =
        fs::read_dir(ENGLISH)?.map(|entry| entry.map(|entry| entry.path())).collect::<Result<_, _>>()?;

    let mut catalogue = String::new();
    let mut types = String::new();
    for file in files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "ftl")) {
        let source = fs::read_to_string(file)?;
        let resource = fluent_syntax::parser::parse(source.as_str())
            .map_err(|(_, errors)| format!("{}: {}", file.display(), errors[0]))?;
        for entry in &resource.body {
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
        // Comments are for translators, and need not be downloaded.
        catalogue.extend(source.lines().filter(|line| !line.starts_with('#')).flat_map(|line| [line, "\n"]));
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("en.ftl"), catalogue)?;
    fs::write(out.join("entries.rs"), types)?;
    Ok(())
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
