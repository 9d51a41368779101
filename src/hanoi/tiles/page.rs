//! How states are stored between steps: a layer is a list of pages, a page a list of tiles.
//!
//! Checkpoints hold these types as they are, so a change to one changes that format.

#[cfg(feature = "commands")]
use borsh::{BorshDeserialize, BorshSerialize};

use super::bits::Bits;
use super::shape::{Address, MAX_PAGE_TILES, PageId, Shape, ones};

/// The states of one layer that agree on the largest disks.
#[derive(Default)]
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
#[cfg_attr(feature = "commands", borsh(init = shrink))]
pub(super) struct Page {
    pub id: PageId,
    /// The tiles that hold a state, in order.
    pub tiles: Vec<PackedTile>,
    /// Their half words that are not zero, end to end, and then room to read a whole vector.
    pub halves: Vec<u32>,
    /// The ways out of the page, sorted by pair.
    pub exits: Vec<Exit>,
    /// The stored pages that the exits lead to, but for those in the layer before this one.
    pub destinations: Vec<PageId>,
    /// The states here and in the pages that this one stands for.
    pub states: u64,
}

/// A stored tile. Tiles are sparse, so only the nonzero half words are kept.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
pub(super) struct PackedTile {
    /// The tile's number in the low bits, and above them where its half words begin.
    place: u32,
    /// Which of its half words are kept.
    pub mask: u32,
}

impl PackedTile {
    const NUMBER_BITS: u32 = MAX_PAGE_TILES.ilog2();

    #[inline(always)]
    pub fn new(number: u16, start: usize, mask: u32) -> Self {
        let place = (start as u32) << Self::NUMBER_BITS | u32::from(number);
        Self { place, mask }
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        self.place as usize % MAX_PAGE_TILES
    }

    #[inline(always)]
    pub fn start(self) -> usize {
        (self.place >> Self::NUMBER_BITS) as usize
    }
}

/// A tile with a state in which a pair of pegs is free for a larger disk's move.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
pub(super) struct Exit {
    /// An index into the rule's pairs.
    pub pair: u16,
    /// An index into the page's tiles.
    pub position: u16,
}

impl Page {
    pub fn states_of(&self, tile: PackedTile) -> Bits {
        let mut bits = Bits::EMPTY;
        for (index, &half) in ones(tile.mask.into()).zip(&self.halves[tile.start()..]) {
            let is_upper = (index % 2 == 1) == cfg!(target_endian = "little");
            bits.0[index / 2] |= u64::from(half) << (32 * usize::from(is_upper));
        }
        bits
    }

    pub fn tile(&self, number: usize) -> Option<PackedTile> {
        let position = self
            .tiles
            .binary_search_by_key(&number, |tile| tile.number());
        Some(self.tiles[position.ok()?])
    }

    pub fn exits_by(&self, pair: usize) -> &[Exit] {
        let before = |pair| (self.exits).partition_point(|exit| usize::from(exit.pair) < pair);
        &self.exits[before(pair)..before(pair + 1)]
    }

    /// The places of these states of a tile, lowest first.
    pub fn addresses(&self, tile: usize, states: &Bits) -> impl Iterator<Item = Address> + use<> {
        let page = self.id;
        let in_word = move |(word, bits)| {
            ones(bits).map(move |bit| Address {
                page,
                tile,
                word,
                bit,
            })
        };
        states.0.into_iter().enumerate().flat_map(in_word)
    }

    /// Frees the spare capacity left by deserialising.
    fn shrink(&mut self) {
        self.tiles.shrink_to_fit();
        self.halves.shrink_to_fit();
        self.exits.shrink_to_fit();
    }

    /// The memory that the page takes, allowing for its job and the allocator's gaps.
    pub fn bytes(&self) -> usize {
        let lists = self.tiles.capacity() * size_of::<PackedTile>()
            + self.halves.capacity() * size_of::<u32>()
            + size_of_val(&*self.exits)
            + size_of_val(&*self.destinations);
        3 * size_of::<Self>() + lists + lists / 12
    }
}

/// The states at one distance from the origin: this rank's pages of them.
#[derive(Default)]
pub(super) struct Layer {
    /// The pages' ids again, packed so that looking one up stays in the cache.
    pub ids: Vec<PageId>,
    pub pages: Vec<Page>,
    /// In a search, these two count the pages of all ranks.
    pub states: u64,
    pub tiles: usize,
    pub bytes: usize,
}

impl Layer {
    /// Keeps the pages that hold a state. They must come in order.
    pub fn new(pages: impl Iterator<Item = Page>) -> Self {
        let pages: Vec<Page> = pages.filter(|page| page.states > 0).collect();
        Self {
            ids: pages.iter().map(|page| page.id).collect(),
            states: pages.iter().map(|page| page.states).sum(),
            tiles: pages.iter().map(|page| page.tiles.len()).sum(),
            bytes: pages.iter().map(Page::bytes).sum(),
            pages,
        }
    }

    pub fn page(&self, id: PageId) -> Option<&Page> {
        let index = self.ids.binary_search(&id).ok()?;
        Some(&self.pages[index])
    }
}

/// Every state that a page has ever held. Only one-way rules need it.
#[derive(Default)]
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
pub(super) struct Seen {
    /// Eight words for each vector of each tile. Empty before the first state and after the last.
    pub lines: Vec<CacheLine>,
    pub states: usize,
}

impl Seen {
    pub fn is_full(&self, shape: &Shape) -> bool {
        self.states == shape.states(shape.page_disks.min(shape.disks))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.lines)
    }
}

/// One cache line, and one vector of the widest kind.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "commands", derive(BorshSerialize, BorshDeserialize))]
#[repr(align(64))]
pub(super) struct CacheLine(pub [u64; 8]);
