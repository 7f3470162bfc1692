//! The data on its way out, as a snapshot or a link.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::Engine;
use crate::analysis::error::QueryError;
use crate::analysis::frame::Scope;
use crate::model::Zone;
use crate::pack::{self, PackOptions, Purpose, Selection, link};
use crate::present::{Printed, Printer, ReportError, deadlines, packing};
use crate::view::View;
use crate::words::text;

/// A link that holds its data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// The options that it was made with.
    pub options: PackOptions,
    /// `None` if it would be too long for a browser.
    pub fragment: Option<String>,
    /// What it holds, as in "31 attempts of 1 task, 1 – 31 Dec 2020".
    pub contents: String,
    /// Sentences on what it holds beyond its filter, and on what it lacks. It may be empty.
    pub differences: String,
    /// What to do if it is too long.
    pub advice: String,
    /// Views that would make a shorter link, each with its name and as a fragment.
    pub narrower: Vec<(String, String)>,
}

fn view_of(options: &PackOptions) -> Result<View, QueryError> {
    let fragment = options.view.split_once('#').map_or(&*options.view, |(_, fragment)| fragment);
    let mut view = View::from_fragment(fragment).map_err(QueryError::new)?;
    view.deadlines.extend_from_slice(&options.deadlines);
    Ok(view)
}

impl Engine {
    /// Packs all of the data.
    #[doc(hidden)]
    pub fn pack_all(&self, options: &PackOptions, purpose: Purpose, to: &mut dyn Write) -> Result<(), ReportError> {
        Ok(self.pack(&Selection::all(&self.data, view_of(options)?), options, purpose, to)?)
    }

    /// Packs what passes the filter, and returns how many attempts that is.
    pub(super) fn print_snapshot(&self, scope: &Scope, options: &PackOptions, out: &mut Printer) -> Printed {
        let mut view = view_of(options)?;
        if scope.zone != Zone::UTC {
            view.zone = scope.zone;
        }
        let selection = Selection::passing(&self.data, &scope.filter, view)?;
        self.pack(&selection, options, Purpose::Snapshot, out.to)?;
        let contents = selection.contents(&self.data.runs);
        deadlines::note_unusable(&self.data, &options.deadlines, out);
        deadlines::note_left_out(&selection.deadlines(&self.data.runs).1, out);
        out.note(text!(snapshot_packed, contents = packing::contents(&contents)));
        Ok(contents.all_attempts())
    }

    /// Packs what the view shows. Its receiver has nothing to follow, so a now that is the clock becomes a chosen one.
    pub(super) fn link(&self, options: &PackOptions) -> Result<Link, QueryError> {
        let view = view_of(options)?;
        let now = view.now.or(self.data.runs.now);
        self.as_of(now).link_of(View { now, follows: false, ..view }, options)
    }

    fn link_of(&self, view: View, options: &PackOptions) -> Result<Link, QueryError> {
        let selection = Selection::shown(&self.data, view);
        let contents = selection.contents(&self.data.runs);
        let mut fragment = None;
        if contents.all_attempts() <= link::MAX_ATTEMPTS {
            let mut bytes = Vec::new();
            self.pack(&selection, options, Purpose::Link, &mut bytes).map_err(QueryError::new)?;
            fragment = link::to_fragment(&bytes);
        }
        let narrower = selection.view.narrower(&self.data.summary);
        Ok(Link {
            options: options.clone(),
            fragment,
            contents: packing::contents(&contents),
            differences: packing::differences(&self.data, &selection),
            advice: selection.view.advice_on_long_link(&self.data.summary).to_owned(),
            narrower: narrower.into_iter().map(|(name, view)| (name, view.to_fragment())).collect(),
        })
    }

    fn pack(
        &self,
        selection: &Selection,
        options: &PackOptions,
        purpose: Purpose,
        to: &mut dyn Write,
    ) -> io::Result<()> {
        let description = packing::describe(&self.data, selection, options);
        pack::write(&self.data, selection, &description, options, purpose, to)
    }
}
