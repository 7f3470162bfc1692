//! Turns a page into HTML, with links that work within the site.

use std::path::Path;

use pulldown_cmark::{Event, Tag, TagEnd, html};
use pulldown_cmark_escape::escape_html;

use crate::page::Page;

pub struct Manual {
    pub pages: Vec<Page>,
}

impl Manual {
    /// Fails with the first link that leads nowhere.
    pub fn html(&self, page: &Page) -> Result<String, String> {
        let language = if page.is_chinese() { "zh-Hans" } else { "en" };
        let title = escaped(&page.title());
        let contents = self.contents(page);
        let text = self.text(page)?;
        Ok(format!(include_str!("page.html"), language = language, title = title, contents = contents, text = text))
    }

    fn contents(&self, current: &Page) -> String {
        let item = |page: &Page| {
            let mark = if page.path == current.path { r#" aria-current="page""# } else { "" };
            format!(r#"<li><a href="{}"{mark}>{}</a></li>"#, page.site_name(), escaped(&page.title()))
        };
        self.pages.iter().map(item).collect()
    }

    fn text(&self, page: &Page) -> Result<String, String> {
        let mut anchors = page.anchors().into_iter();
        let mut is_link_dropped = false;
        let mut events = Vec::new();
        for mut event in page.events() {
            match &mut event {
                Event::Start(Tag::Heading { id, .. }) => *id = anchors.next().map(Into::into),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    match self.site_address(page, dest_url)? {
                        Some(address) => *dest_url = address.into(),
                        None => {
                            is_link_dropped = true;
                            continue;
                        }
                    }
                }
                Event::End(TagEnd::Link) if std::mem::take(&mut is_link_dropped) => continue,
                _ => {}
            }
            events.push(event);
        }
        let mut text = String::new();
        html::push_html(&mut text, events.into_iter());
        Ok(text)
    }

    /// Returns `None` for a file that only the repository has, such as source code. Its link is left as plain text.
    fn site_address(&self, from: &Page, address: &str) -> Result<Option<String>, String> {
        let Some(file) = from.file_at(address) else { return Ok(Some(address.to_owned())) };
        let Some(page) = self.pages.iter().find(|page| page.path == file) else {
            return match file.exists() {
                true => Ok(image_name(&file)),
                false => Err(format!("there is no file for the link {address}")),
            };
        };
        match address.split_once('#') {
            None => Ok(Some(page.site_name())),
            Some((_, anchor)) if page.anchors().iter().any(|known| known == anchor) => {
                Ok(Some(format!("{}#{anchor}", page.site_name())))
            }
            Some(_) => Err(format!("there is no heading for the link {address}")),
        }
    }
}

fn image_name(file: &Path) -> Option<String> {
    (file.extension()? == "png").then_some(file.file_name()?.to_string_lossy().into_owned())
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    escape_html(&mut html, text).expect("a string takes any text");
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text_of(markdown: &str) -> Result<String, String> {
        let page = |path: &str, markdown: &str| Page { path: path.into(), markdown: markdown.to_owned() };
        let front_page = page("README.md", "# Runlens\n## What is `late`, and why?");
        let manual = Manual { pages: vec![front_page, page("docs/cycles.md", markdown)] };
        manual.text(&manual.pages[1])
    }

    #[test]
    fn links_lead_to_the_pages_of_the_site() {
        let text = text_of("# A day\n[a](../README.md#what-is-late-and-why) [b](#a-day) [c](https://example.org/x.md)");
        let expected = r#"<h1 id="a-day">A day</h1>
<p><a href="index.html#what-is-late-and-why">a</a> <a href="cycles.html#a-day">b</a> <a href="https://example.org/x.md">c</a></p>
"#;
        assert_eq!(text.unwrap(), expected);
    }

    #[test]
    fn a_link_to_source_code_becomes_text() {
        assert_eq!(text_of("[the manifest](../Cargo.toml)").unwrap(), "<p>the manifest</p>\n");
    }

    #[test]
    fn a_link_that_leads_nowhere_is_named() {
        for address in ["missing.md", "../README.md#missing", "#missing", "missing.png"] {
            assert!(text_of(&format!("[a]({address})")).unwrap_err().ends_with(address));
        }
    }
}
