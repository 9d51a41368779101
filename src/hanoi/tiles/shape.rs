//! Where a state lives: its disks, smallest first, pick a bit, a word, a tile and a page.
//!
//! On four pegs, a word holds 3 disks, a tile 5 (1,024 states) and a page 11. On more pegs, a word
//! holds 2, a tile 3, and a page 8 on five pegs or else 7.

/// The most pegs that the engine handles: a set of pegs is a byte.
pub(crate) const MAX_PEGS: usize = 8;

/// With more, a page under construction would not stay in the cache.
pub(super) const MAX_PAGE_TILES: usize = 4096;

/// The pegs of the disks that are too large for a page, one bit field each, smallest disk lowest.
pub(super) type PageId = u64;

/// The place of one state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Address {
    pub page: PageId,
    pub tile: usize,
    pub word: usize,
    pub bit: usize,
}

/// How many disks fit in a word, in a tile and in a page. Each count includes the one before.
///
/// A puzzle with too few disks to fill a tile is padded with large disks that stay on peg 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub pegs: usize,
    pub disks: usize,
    pub word_disks: usize,
    pub tile_disks: usize,
    pub page_disks: usize,
    /// The words in a tile.
    pub tile_words: usize,
    /// The tiles in a page.
    pub page_tiles: usize,
    field_bits: usize,
}

impl Shape {
    /// The shape whose pages have as many tiles as they can, up to `max_page_tiles`.
    pub fn new(pegs: usize, disks: usize, max_page_tiles: usize) -> Self {
        let word_disks = 64_usize.ilog(pegs) as usize;
        let tile_disks = word_disks + 16_usize.ilog(pegs) as usize;
        let page_disks = disks.clamp(tile_disks, tile_disks + max_page_tiles.ilog(pegs) as usize);
        Self {
            pegs,
            disks,
            word_disks,
            tile_disks,
            page_disks,
            tile_words: pegs.pow((tile_disks - word_disks) as u32),
            page_tiles: pegs.pow((page_disks - tile_disks) as u32),
            field_bits: pegs.next_power_of_two().ilog2() as usize,
        }
    }

    /// The most disks that pages of this size can index.
    pub fn max_disks(&self) -> usize {
        self.page_disks + PageId::BITS as usize / self.field_bits
    }

    pub fn has_many_pages(&self) -> bool {
        self.disks > self.page_disks
    }

    /// A tile past a page's last block of 64. It takes the states that have no move, and is never read.
    pub fn unused_tile(&self) -> usize {
        self.page_tiles.next_multiple_of(64)
    }

    /// The number of ways to place `disks` disks.
    pub fn states(&self, disks: usize) -> usize {
        self.pegs.pow(disks as u32)
    }

    /// The lowest `count` digits of `number`, lowest first.
    pub fn digits(&self, number: usize, count: usize) -> impl Iterator<Item = u8> + use<> {
        let (pegs, mut rest) = (self.pegs as u32, number as u32);
        (0..count).map(move |_| {
            let digit = rest % pegs;
            rest /= pegs;
            digit as u8
        })
    }

    /// The pegs of the disks that pick `tile` in its page, smallest disk first.
    pub fn tile_pegs(&self, tile: usize) -> impl Iterator<Item = u8> + use<> {
        self.digits(tile, self.page_disks - self.tile_disks)
    }

    /// The number with these digits, lowest first.
    pub fn number(&self, digits: impl Iterator<Item = u8>) -> usize {
        let add = |(sum, unit), digit| (sum + usize::from(digit) * unit, unit * self.pegs);
        digits.fold((0, 1), add).0
    }

    /// The pegs of the disks that pick `page`, smallest disk first.
    pub fn page_pegs(&self, page: PageId) -> impl DoubleEndedIterator<Item = u8> + use<> {
        let bits = self.field_bits;
        (0..self.disks.saturating_sub(self.page_disks))
            .map(move |field| (page >> (field * bits) & ((1 << bits) - 1)) as u8)
    }

    /// Appends to `page` the peg of the next smaller disk.
    pub fn push_peg(&self, page: PageId, peg: u8) -> PageId {
        page << self.field_bits | PageId::from(peg)
    }

    /// The page that disks on these pegs pick, smallest disk first.
    pub fn page_with(&self, pegs: &[u8]) -> PageId {
        pegs.iter().rfold(0, |page, &peg| self.push_peg(page, peg))
    }

    /// The page reached when `disk`, one of those that pick the page, changes pegs.
    pub fn page_after(&self, page: PageId, disk: usize, from: u8, to: u8) -> PageId {
        page ^ PageId::from(from ^ to) << ((disk - self.page_disks) * self.field_bits)
    }

    pub fn address(&self, state: &[u8]) -> Address {
        let number = |from, to| self.number(state.iter().copied().take(to).skip(from));
        Address {
            page: self.page_with(state.get(self.page_disks..).unwrap_or_default()),
            tile: number(self.tile_disks, self.page_disks),
            word: number(self.word_disks, self.tile_disks),
            bit: number(0, self.word_disks),
        }
    }

    pub fn state(&self, address: Address) -> Vec<u8> {
        self.digits(address.bit, self.word_disks)
            .chain(self.digits(address.word, self.tile_disks - self.word_disks))
            .chain(self.tile_pegs(address.tile))
            .chain(self.page_pegs(address.page))
            .take(self.disks)
            .collect()
    }
}

/// The positions of the ones in `word`, lowest first.
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}
