//! Each distinct text, stored once.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use serde::{Deserialize, Serialize};

/// A text in a [`Names`]. The default is the empty text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Name(u32);

impl Name {
    pub const EMPTY: Name = Name(0);

    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn or(self, other: Name) -> Name {
        if self == Name::EMPTY { other } else { self }
    }

    /// Whether the two are the same, or one of them is not known.
    pub fn agrees_with(self, other: Name) -> bool {
        self.or(other) == other.or(self)
    }
}

/// A table of interned texts.
#[derive(Clone, Serialize, Deserialize)]
pub struct Names {
    text: String,
    /// Name `n` is `text[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
    /// Finds a name by its text. It is rebuilt when next needed, so it need not travel between workers.
    #[serde(skip)]
    index: HashTable<Name>,
    #[serde(skip)]
    hasher: RandomState,
}

impl Default for Names {
    fn default() -> Names {
        Names { text: String::new(), bounds: vec![0, 0], index: HashTable::new(), hasher: RandomState::default() }
    }
}

impl Names {
    pub fn get(&self, name: Name) -> &str {
        &self.text[self.bounds[name.index()]..self.bounds[name.index() + 1]]
    }

    #[inline]
    pub fn bytes(&self, name: Name) -> &[u8] {
        &self.text.as_bytes()[self.bounds[name.index()]..self.bounds[name.index() + 1]]
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        debug_assert_eq!(self.index.len(), self.all().len(), "`index` must come first");
        self.index.find(self.hasher.hash_one(text.as_bytes()), |&name| self.get(name) == text).copied()
    }

    /// Makes every name known to [`Names::find`].
    pub fn index(&mut self) {
        while self.index.len() < self.all().len() {
            self.add_to_index(Name(self.index.len() as u32));
        }
    }

    /// Whether some name had bytes that are not UTF-8.
    pub fn had_invalid_utf8(&self) -> bool {
        !self.text.is_ascii() && self.text.contains(char::REPLACEMENT_CHARACTER)
    }

    pub fn all(&self) -> impl ExactSizeIterator<Item = Name> + use<> {
        (0..self.bounds.len() as u32 - 1).map(Name)
    }

    /// The name of this text, which is added if it is new. Bytes that are not UTF-8 become U+FFFD.
    #[inline]
    pub fn intern(&mut self, bytes: impl AsRef<[u8]>) -> Name {
        if bytes.as_ref().is_empty() { Name::EMPTY } else { self.intern_bytes(bytes.as_ref()) }
    }

    fn intern_bytes(&mut self, bytes: &[u8]) -> Name {
        if self.index.is_empty() {
            self.index();
        }
        let hash = self.hasher.hash_one(bytes);
        if let Some(&name) = self.index.find(hash, |&name| bytes_equal(self.bytes(name), bytes)) {
            return name;
        }
        match str::from_utf8(bytes) {
            Ok(text) => self.text.push_str(text),
            Err(_) => return self.intern(String::from_utf8_lossy(bytes).as_bytes()),
        }
        let name = Name(self.all().len() as u32);
        self.bounds.push(self.text.len());
        self.add_to_index(name);
        name
    }

    fn add_to_index(&mut self, name: Name) {
        let Names { text, bounds, index, hasher } = self;
        let hash = |name: &Name| hasher.hash_one(&text.as_bytes()[bounds[name.index()]..bounds[name.index() + 1]]);
        index.insert_unique(hash(&name), name, hash);
    }

    /// Takes in the texts of `other`, and says what each of its names is called here.
    pub fn absorb(&mut self, other: &Names) -> impl Fn(Name) -> Name + use<> {
        let renamed: Vec<Name> = other.all().map(|name| self.intern(other.get(name))).collect();
        move |name| renamed[name.index()]
    }
}

/// Compares eight bytes at a time. In wasm, `==` calls a `memcmp` that compares them one by one.
#[inline(always)]
pub fn bytes_equal(a: &[u8], b: &[u8]) -> bool {
    let word = |bytes: &[u8; 8]| u64::from_ne_bytes(*bytes);
    a.len() == b.len()
        && match a.last_chunk().zip(b.last_chunk()) {
            Some((last, other)) => {
                word(last) == word(other)
                    && a.as_chunks().0.iter().zip(b.as_chunks().0).all(|(a, b)| word(a) == word(b))
            }
            None => a.iter().zip(b).all(|(a, b)| a == b),
        }
}

/// A batch system's job id. Nearly all are plain numbers, which need no room in [`Names`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct JobId(u32);

impl JobId {
    pub const NONE: JobId = JobId(0);
    /// An id below this can be kept as a number.
    pub const NUMBERS: u32 = 1_000_000_000;
    /// If this bit is set, the rest is the id itself. If not, the id is a [`Name`].
    const NUMBER: u32 = 1 << 31;

    pub fn new(text: impl AsRef<[u8]>, names: &mut Names) -> JobId {
        match text.as_ref() {
            digits @ [b'1'..=b'9', ..] if digits.len() <= 9 && digits.iter().all(u8::is_ascii_digit) => {
                JobId(Self::NUMBER | digits.iter().fold(0, |number, digit| number * 10 + u32::from(digit - b'0')))
            }
            other => JobId(names.intern(other).0),
        }
    }

    pub fn named(name: Name) -> JobId {
        JobId(name.0)
    }

    /// The number must be below [`JobId::NUMBERS`].
    pub fn number(number: u32) -> JobId {
        JobId(Self::NUMBER | number)
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub fn as_number(self) -> Option<u32> {
        (self.0 & Self::NUMBER != 0).then_some(self.0 ^ Self::NUMBER)
    }

    /// `None` if it is a plain number.
    pub fn as_name(self) -> Option<Name> {
        (self.0 & Self::NUMBER == 0).then_some(Name(self.0))
    }

    pub fn is_known(self) -> bool {
        self != JobId::NONE
    }

    pub fn or(self, other: JobId) -> JobId {
        if self.is_known() { self } else { other }
    }

    pub fn text(self, names: &Names) -> Cow<'_, str> {
        match self.0 & Self::NUMBER {
            0 => names.get(Name(self.0)).into(),
            _ => (self.0 ^ Self::NUMBER).to_string().into(),
        }
    }

    /// A key that sorts ids the same way in whatever order the files were read. It puts `77_9` before `77_10`.
    pub fn sort_key(self, names: &Names) -> (u32, usize, &str) {
        match self.0 & Self::NUMBER {
            0 => (0, names.get(Name(self.0)).len(), names.get(Name(self.0))),
            _ => (self.0, 0, ""),
        }
    }

    pub fn renamed(self, rename: impl FnOnce(Name) -> Name) -> JobId {
        match self.0 & Self::NUMBER {
            0 => JobId(rename(Name(self.0)).0),
            _ => self,
        }
    }
}
