//! A tab for each view that suits the data, and a menu of the others.

use leptos::prelude::*;
use runlens::view::Page;
use runlens::words::text;

use super::parts::Popup;
use crate::address::Address;
use crate::data::Data;
use crate::reactive::{Show, memo};

#[component]
pub fn Tabs() -> impl IntoView {
    let data = expect_context::<Data>();
    let shown = expect_context::<Address>().part(|view| view.page);
    let tabs = memo(move || data.summary.read().as_deref().map(Page::tabs_for).unwrap_or_default());
    // A view from the menu has a tab for as long as it is shown.
    let guest = memo(move || Some(shown.get()).filter(|page| !tabs.read().contains(page)));
    let others = memo(move || {
        Vec::from_iter(Page::ALL.into_iter().filter(|&page| !tabs.read().contains(&page) && guest.get() != Some(page)))
    });
    let links = move |pages: Vec<Page>| pages.into_iter().map(|page| page_link(page, shown)).collect_view();
    view! {
        <nav aria-label=text!(header_views)>
            <div class="tabs">{move || links(tabs.get())}{move || links(Vec::from_iter(guest.get()))}</div>
            <Show when=move || !others.read().is_empty()>
                <Popup class="menu" label=text!(header_more_views) has_links=true>{move || links(others.get())}</Popup>
            </Show>
        </nav>
    }
}

fn page_link(page: Page, shown: Memo<Page>) -> impl IntoView {
    let address = expect_context::<Address>();
    let href = move || address.href_after(|view| view.open_page(page));
    let current = move || (shown.get() == page).then_some("page");
    view! { <a href=href aria-current=current>{page.title()}</a> }
}
