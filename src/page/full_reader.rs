//! The reader of zips, workbooks and other encodings. It is fetched only for such a file, since they
//! would add a seventh to every first visit.

fn main() {
    console_error_panic_hook::set_once();
    worker::serve_full_reader();
}
