//! The reader of zips, workbooks and text in other encodings than UTF-8. It is fetched only when such a file is
//! opened, since its code would add a seventh to every first visit.

fn main() {
    console_error_panic_hook::set_once();
    worker::serve_full_reader();
}
