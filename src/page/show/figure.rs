//! Shows a [`Figure`].

use leptos::prelude::*;
use runlens::present::Figure;
use runlens::present::chart::Chart;

use super::{Heading, OnScreen};
use crate::canvas::{Canvas, Legend};
use crate::reactive::{derived, memo};

/// A card with the figure's title, notes, chart and legend.
#[component]
pub fn FigurePanel<C: Chart + Clone + Send + Sync + 'static>(
    #[prop(into)] figure: Signal<Option<Figure<C>>>,
    /// Further classes for the card, such as `wide`.
    #[prop(optional)]
    class: &'static str,
    /// Gets the chart, and the mark that was clicked.
    #[prop(optional)]
    on_pick: Option<Callback<(C, C::Mark)>>,
    /// Whether the page is ready once this is drawn.
    #[prop(optional)]
    main: bool,
    #[prop(optional)] legend_first: bool,
) -> impl IntoView {
    let caption = derived(move || figure.read().as_ref().map(|figure| figure.caption.clone()));
    view! {
        <section class=format!("card chart {class}")>
            <Heading caption />
            <FigureView<C> figure on_pick=on_pick.unwrap_or(Callback::new(drop)) main legend_first />
        </section>
    }
}

/// The chart and its legend alone, for a panel that sets its own heading. The properties are those of [`FigurePanel`].
#[component]
pub fn FigureView<C: Chart + Clone + Send + Sync + 'static>(
    #[prop(into)] figure: Signal<Option<Figure<C>>>,
    #[prop(optional)] on_pick: Option<Callback<(C, C::Mark)>>,
    #[prop(optional)] main: bool,
    #[prop(optional)] legend_first: bool,
) -> impl IntoView {
    expect_context::<OnScreen>().add_figure(figure);
    let chart = derived(move || figure.read().as_ref().map(|figure| figure.chart.clone()));
    let label = derived(move || figure.read().as_ref().map(|figure| figure.description.clone()).unwrap_or_default());
    let keys = memo(move || figure.read().as_ref().map(|figure| figure.chart.keys()).unwrap_or_default());
    let legend = move || (!keys.read().is_empty()).then(|| view! { <Legend keys /> });
    view! {
        {legend_first.then_some(legend)}
        <Canvas<C> chart label on_pick=on_pick.unwrap_or(Callback::new(drop)) main />
        {(!legend_first).then_some(legend)}
    }
}
