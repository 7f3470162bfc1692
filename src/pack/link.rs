//! A snapshot's bytes in the fragment of an address.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::{SnapshotError, container};

/// Chat tools and mail clients pass on a link of this length.
pub const FITS_ANYWHERE: usize = 2_000;
/// Firefox opens no address over 1 MiB.
const MAX_CHARACTERS: usize = 1_000_000;
/// More attempts than this never fit, so packing them would only waste time.
pub(crate) const MAX_ATTEMPTS: usize = 150_000;
const KEY: &str = "data";

/// `None` if no browser would open it.
pub(crate) fn to_fragment(bytes: &[u8]) -> Option<String> {
    Some(format!("{KEY}={}", URL_SAFE_NO_PAD.encode(bytes))).filter(|fragment| fragment.len() <= MAX_CHARACTERS)
}

/// The snapshot in an address's fragment, if it has one.
pub fn bytes_in(fragment: &str) -> Option<Result<Vec<u8>, SnapshotError>> {
    let mut pairs = form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes());
    // A link can be cut off even within its key.
    let (_, text) = pairs.find(|(key, _)| KEY.starts_with(&**key) && key.len() > 1)?;
    // A mail client wraps lines, and a sentence's full stop can stick to the link.
    let mut digits = Vec::from_iter(text.bytes().filter(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)));
    let bytes = URL_SAFE_NO_PAD.decode(&digits).or_else(|_| {
        // Base64 that is cut off can still be read up to its last whole group of four.
        digits.truncate(digits.len() / 4 * 4);
        URL_SAFE_NO_PAD.decode(&digits)
    });
    let bytes = bytes.unwrap_or_default();
    Some(container::check_link_header(&bytes).map(|()| bytes))
}
