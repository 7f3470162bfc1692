//! Writes the README and `docs/` into the site as HTML. A link that leads nowhere fails the build.

mod page;
mod render;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use page::Page;
use render::Manual;

const FRONT_PAGE: &str = "README.md";
const STYLE_SHEETS: [&str; 2] = ["style/theme.css", "style/manual.css"];

fn main() -> ExitCode {
    match write_manual() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("manual: {error}");
            ExitCode::FAILURE
        }
    }
}

fn write_manual() -> Result<(), Box<dyn Error>> {
    let site = env::var_os("TRUNK_STAGING_DIR").ok_or("TRUNK_STAGING_DIR must name the site's folder")?;
    let out = Path::new(&site).join("manual");
    fs::create_dir_all(&out)?;

    let manual = Manual { pages: read_pages()? };
    for page in &manual.pages {
        let html = manual.html(page).map_err(|error| format!("{}: {error}", page.path.display()))?;
        fs::write(out.join(page.site_name()), html)?;
        for image in page.images() {
            let name = image.file_name().ok_or("an image has no name")?;
            fs::copy(&image, out.join(name))?;
        }
    }
    let styles: Vec<String> = STYLE_SHEETS.iter().map(fs::read_to_string).collect::<Result<_, _>>()?;
    fs::write(out.join("manual.css"), styles.concat())?;
    fs::copy("style/icon.svg", out.join("icon.svg"))?;
    Ok(())
}

/// The front page, and then the others in the order in which it last links to them, which is that of its contents.
fn read_pages() -> Result<Vec<Page>, Box<dyn Error>> {
    let read = |path: PathBuf| match fs::read_to_string(&path) {
        Ok(markdown) => Ok(Page { path, markdown }),
        Err(error) => Err(format!("{}: {error}", path.display())),
    };
    let front_page = read(FRONT_PAGE.into())?;
    let mut paths = Vec::new();
    for path in front_page.linked_files().into_iter().filter(|path| is_page(path) && path != &front_page.path) {
        paths.retain(|earlier| earlier != &path);
        paths.push(path);
    }
    for entry in fs::read_dir("docs")? {
        let path = entry?.path();
        if is_page(&path) && !paths.contains(&path) {
            return Err(format!("{FRONT_PAGE} does not list {}", path.display()).into());
        }
    }
    Ok([Ok(front_page)].into_iter().chain(paths.into_iter().map(read)).collect::<Result<_, _>>()?)
}

/// Whether a file is Markdown, and lies at the top level or in `docs/`.
fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "md")
        && path.parent().is_some_and(|folder| folder == Path::new("") || folder == Path::new("docs"))
}
