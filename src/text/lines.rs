//! Bytes to text. A whole file may have any encoding. A stream is UTF-8, or UTF-16 with a byte-order mark.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytes;
use itertools::Itertools;

use super::ReadError;

/// The most text in a puzzle file, and in one line of any file.
pub(crate) const MAX_BYTES: usize = 32 << 20;

pub(crate) const SAVE_AS_UTF8: &str = "some of its bytes are no text; save the file as UTF-8";

/// White space, plus zero-width characters, byte-order marks and DOS's end-of-file mark.
#[inline]
pub(crate) fn is_space(c: char) -> bool {
    !c.is_ascii_graphic()
        && (c.is_whitespace()
            || matches!(
                c,
                '\u{1A}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}'
            ))
}

pub(crate) fn is_blank(text: &str) -> bool {
    text.chars().all(is_space)
}

/// Whether the text contains U+FFFD, which replaces undecodable bytes.
pub(crate) fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// A whole file as text, each line closed by `\n`.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(too_long("file"));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The hint `it` (Italy) makes Windows-1252 the preferred legacy encoding.
    let (text, ..) = detector
        .guess(Some(b"it"), Utf8Detection::Allow)
        .decode(bytes);
    if text.chars().take(2).contains(&'\0') {
        let cause = "this is binary data, or UTF-16 without a byte-order mark";
        return Err(ReadError::new(cause, "save the file as UTF-8"));
    }
    let lines = text.lines().flat_map(|line| line.split('\r'));
    Ok(lines.flat_map(|line| [line, "\n"]).collect())
}

/// Streams lines with any endings. Too long a line is an error that holds a [`ReadError`].
pub(crate) struct Lines<'a> {
    reader: BufReader<Box<dyn Read + Send + 'a>>,
    /// A line that spans several fillings of the reader's buffer. Any other is read in place.
    bytes: Vec<u8>,
    /// The bytes of the buffer that the last line took.
    taken: usize,
    number: usize,
    after_return: bool,
    /// Whether the rest of a line that was refused as too long is still to come.
    skipping: bool,
    /// The byte after which a long line may be broken, and whether the last line was.
    breaks_after: Option<u8>,
    is_broken: bool,
}

impl<'a> Lines<'a> {
    pub fn new(reader: impl Read + Send + 'a) -> Self {
        Self {
            reader: BufReader::with_capacity(1 << 16, Box::new(DecodeReaderBytes::new(reader))),
            bytes: Vec::new(),
            taken: 0,
            number: 0,
            after_return: false,
            skipping: false,
            breaks_after: None,
            is_broken: false,
        }
    }

    /// Splits a line over a megabyte into pieces that end with `byte` and share a line number.
    pub fn breaking_after(mut self, byte: u8) -> Self {
        self.breaks_after = Some(byte);
        self
    }

    /// Whether a line that is not blank can be had without waiting for more input.
    #[cfg(feature = "cli")]
    pub fn has_buffered_line(&self) -> bool {
        memchr::memchr2(
            b'\n',
            b'\r',
            self.reader.buffer()[self.taken..].trim_ascii_start(),
        )
        .is_some()
    }

    /// The next line and its number, without the line ending. Owned if it had invalid bytes.
    #[inline]
    pub fn next_line(&mut self) -> io::Result<Option<(usize, Cow<'_, str>)>> {
        self.number -= usize::from(std::mem::take(&mut self.is_broken));
        let Some(in_place) = self.fill()? else {
            return Ok(None);
        };
        self.number += 1;
        let bytes = if self.bytes.is_empty() {
            &self.reader.buffer()[in_place]
        } else {
            &self.bytes
        };
        Ok(Some((self.number, UTF_8.decode_with_bom_removal(bytes).0)))
    }

    /// Finds the next line, if there is one: in `bytes`, or else at the returned place in the buffer.
    #[inline]
    fn fill(&mut self) -> io::Result<Option<Range<usize>>> {
        self.reader.consume(std::mem::take(&mut self.taken));
        self.bytes.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!self.bytes.is_empty()).then_some(0..0));
            }
            let start = usize::from(std::mem::take(&mut self.after_return) && buffer[0] == b'\n');
            let ending = memchr::memchr2(b'\n', b'\r', &buffer[start..]).map(|at| start + at);
            if let Some(byte) = self.breaks_after
                && ending.is_none()
                && self.bytes.len() > 1 << 20
                && let Some(at) = memchr::memrchr(byte, buffer)
            {
                self.bytes.extend_from_slice(&buffer[..=at]);
                self.reader.consume(at + 1);
                self.is_broken = true;
                return Ok(Some(0..0));
            }
            let end = ending.unwrap_or(buffer.len());
            self.after_return = buffer.get(end) == Some(&b'\r');
            if ending.is_some() && self.bytes.is_empty() && !self.skipping {
                self.taken = end + 1;
                return Ok(Some(start..end));
            }
            self.bytes.extend_from_slice(&buffer[start..end]);
            self.reader.consume(end + usize::from(ending.is_some()));
            if self.skipping {
                self.bytes.clear();
                self.skipping = ending.is_none();
            } else if self.bytes.len() > MAX_BYTES {
                (self.number, self.skipping) = (self.number + 1, ending.is_none());
                return Err(io::Error::other(too_long("line").on_line(self.number)));
            } else if ending.is_some() {
                return Ok(Some(0..0));
            }
        }
    }
}

fn too_long(what: &str) -> ReadError {
    let cause = format!(
        "the {what} is longer than the limit of {} MB",
        MAX_BYTES >> 20
    );
    ReadError::new(cause, "check that this is the right file")
}
