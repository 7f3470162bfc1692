//! One Markdown file of the manual.

use std::path::{Component, Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub struct Page {
    /// Its path from the top of the repository.
    pub path: PathBuf,
    pub markdown: String,
}

impl Page {
    pub fn events(&self) -> Parser<'_> {
        Parser::new_ext(&self.markdown, Options::ENABLE_TABLES)
    }

    /// All pages lie side by side in the site: `docs/cycles.md` is `cycles.html`, and `README.md` is `index.html`.
    pub fn site_name(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        format!("{}.html", stem.replace("README", "index"))
    }

    pub fn is_chinese(&self) -> bool {
        self.path.to_string_lossy().ends_with(".zh.md")
    }

    pub fn title(&self) -> String {
        self.headings().into_iter().next().unwrap_or_default()
    }

    /// The id of each heading, made as GitHub makes it, so that one link works there and in the site.
    pub fn anchors(&self) -> Vec<String> {
        let anchor = |heading: &String| {
            let kept = heading.chars().filter(|&char| char.is_alphanumeric() || " -_".contains(char));
            String::from_iter(kept).to_lowercase().replace(' ', "-")
        };
        self.headings().iter().map(anchor).collect()
    }

    fn headings(&self) -> Vec<String> {
        let mut headings = Vec::new();
        let mut open = None;
        for event in self.events() {
            match event {
                Event::Start(Tag::Heading { .. }) => open = Some(String::new()),
                Event::Text(text) | Event::Code(text) => open.iter_mut().for_each(|heading| heading.push_str(&text)),
                Event::End(TagEnd::Heading(_)) => headings.extend(open.take()),
                _ => {}
            }
        }
        headings
    }

    pub fn linked_files(&self) -> Vec<PathBuf> {
        let file = |event| match event {
            Event::Start(Tag::Link { dest_url, .. }) => self.file_at(&dest_url),
            _ => None,
        };
        self.events().filter_map(file).collect()
    }

    pub fn images(&self) -> Vec<PathBuf> {
        let file = |event| match event {
            Event::Start(Tag::Image { dest_url, .. }) => self.file_at(&dest_url),
            _ => None,
        };
        self.events().filter_map(file).collect()
    }

    /// The file that a link on this page leads to, or `None` if it leads to another site.
    pub fn file_at(&self, address: &str) -> Option<PathBuf> {
        if address.contains("://") {
            return None;
        }
        let relative = address.split('#').next().unwrap_or_default();
        let mut file = self.path.clone();
        if !relative.is_empty() {
            file.pop();
        }
        for part in Path::new(relative).components() {
            match part {
                Component::ParentDir => _ = file.pop(),
                Component::CurDir => {}
                name => file.push(name),
            }
        }
        Some(file)
    }
}
