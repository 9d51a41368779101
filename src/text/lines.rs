//! Bytes to lines, however they were saved. Every reader starts here.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;

/// The most text in a puzzle file, and in one line of any file.
pub(crate) const MAX_BYTES: usize = 32 << 20;

/// Why input could not be read.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Bad(#[from] ReadError),
}

/// Whether a character only separates, including those that word processors slip in.
#[inline]
pub(crate) fn is_space(c: char) -> bool {
    !c.is_ascii_graphic()
        && (c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}'))
}

pub(crate) fn is_blank(text: &str) -> bool {
    text.chars().all(is_space)
}

/// The text with plain spaces for odd ones, except between quotes.
pub(crate) fn plain_spaces(text: &str, quotes: &[char]) -> String {
    let (mut open, mut escaped) = (None, false);
    let plain = |c: char| {
        match open {
            _ if c == '\n' => open = None,
            Some(quote) if c == quote && !escaped => open = None,
            None if quotes.contains(&c) => open = Some(c),
            None if c != '\t' && is_space(c) => return ' ',
            _ => {}
        }
        escaped = c == '\\' && !escaped;
        c
    };
    text.chars().map(plain).collect()
}

/// Streams the lines of UTF-8, UTF-16 or Latin-1 text with any line endings.
pub(crate) struct Lines<'a> {
    reader: BufReader<Box<dyn Read + Send + 'a>>,
    bytes: Vec<u8>,
    latin: String,
    number: usize,
    after_return: bool,
    /// Whether the rest of a line that was refused as too long is still to come.
    skipping: bool,
    /// The byte after which a long line may be broken, and whether the last line was.
    breaks_after: Option<u8>,
    is_broken: bool,
}

impl<'a> Lines<'a> {
    const BUFFER: usize = 1 << 16;

    pub fn new(reader: impl Read + Send + 'a) -> io::Result<Self> {
        let mut raw = BufReader::with_capacity(Self::BUFFER, reader);
        // Without a byte-order mark, UTF-16 shows by a zero in its first character.
        let wide = match raw.fill_buf()? {
            [0xFF] | [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Some(UTF_16LE),
            [0xFE] | [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Some(UTF_16BE),
            _ => None,
        };
        let reader: Box<dyn Read + Send> = if wide.is_some() {
            Box::new(DecodeReaderBytesBuilder::new().encoding(wide).build(raw))
        } else {
            Box::new(raw)
        };
        Ok(Self {
            reader: BufReader::with_capacity(Self::BUFFER, reader),
            bytes: Vec::new(),
            latin: String::new(),
            number: 0,
            after_return: false,
            skipping: false,
            breaks_after: None,
            is_broken: false,
        })
    }

    /// Hands over a line of more than a megabyte in pieces that end with `byte`, under one number.
    pub fn breaking_after(mut self, byte: u8) -> Self {
        self.breaks_after = Some(byte);
        self
    }

    /// Whether a line that is not blank can be had without waiting for more input.
    #[cfg(feature = "cli")]
    pub fn has_buffered_line(&self) -> bool {
        memchr::memchr2(b'\n', b'\r', self.reader.buffer().trim_ascii_start()).is_some()
    }

    /// The next line with its number, without its ending.
    pub fn next_line(&mut self) -> Result<Option<(usize, &str)>, InputError> {
        self.number -= usize::from(std::mem::take(&mut self.is_broken));
        if !self.fill()? {
            return Ok(None);
        }
        self.number += 1;
        // Files that were joined have a byte-order mark on a later line too.
        let mut bytes = self.bytes.as_slice();
        while let [0xEF, 0xBB, 0xBF, rest @ ..] | [rest @ .., 0x1A] = bytes {
            bytes = rest;
        }
        let line = str::from_utf8(bytes).unwrap_or_else(|_| {
            self.latin = WINDOWS_1252.decode_without_bom_handling(bytes).0.into();
            &self.latin
        });
        Ok(Some((self.number, line)))
    }

    /// Reads the next line's bytes, and says whether there was one.
    fn fill(&mut self) -> Result<bool, InputError> {
        self.bytes.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return Ok(!self.bytes.is_empty());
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
                return Ok(true);
            }
            let end = ending.unwrap_or(buffer.len());
            self.bytes.extend_from_slice(&buffer[start..end]);
            self.after_return = buffer.get(end) == Some(&b'\r');
            self.reader.consume(end + usize::from(ending.is_some()));
            if self.skipping {
                self.bytes.clear();
                self.skipping = ending.is_none();
            } else if self.bytes.len() > MAX_BYTES {
                (self.number, self.skipping) = (self.number + 1, ending.is_none());
                return Err(too_long("line").on_line(self.number).into());
            } else if ending.is_some() {
                return Ok(true);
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

/// A whole file as text, each line closed by `\n`.
pub(crate) fn read_all(reader: impl Read + Send) -> Result<String, InputError> {
    let mut lines = Lines::new(reader)?;
    let mut text = String::new();
    while let Some((number, line)) = lines.next_line()? {
        if text.len() + line.len() > MAX_BYTES {
            return Err(too_long("file").on_line(number).into());
        }
        text.push_str(line);
        text.push('\n');
    }
    Ok(text)
}
