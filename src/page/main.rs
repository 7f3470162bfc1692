//! The dashboard. One wasm module serves as both the page and all its workers but the full reader,
//! so it is fetched and compiled once.

mod address;
mod ask;
mod balance;
mod canvas;
mod compare;
mod connect;
mod data;
mod dispatch;
mod jobs;
mod overview;
mod pilots;
mod plan;
mod share;
mod shell;
#[allow(unused)] // TRANSITION
mod show;
mod sources;
mod task;
mod timeline;

fn main() {
    console_error_panic_hook::set_once();
    match web_sys::window() {
        Some(_) => leptos::mount::mount_to_body(shell::App),
        None => worker::serve(),
    }
}
