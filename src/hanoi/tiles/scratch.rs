//! The inner loops: one page of the next layer is built in a dense array that stays in the cache.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use super::bits::Bits;
use super::moves::{MoveTables, MovesOfCost};
use super::page::{CacheLine, Exit, PackedTile, Page, Seen};
use super::shape::{Shape, ones};
use super::tile::{HALVES, Tile};

/// One thread's working space. Between pages it is all zeros, but for the unused tile.
pub(super) struct Scratch {
    lines: Vec<CacheLine>,
    /// One byte for each tile, not zero if the tile may hold a state. Setting a byte is a plain
    /// store, where setting a bit would wait for the previous one.
    touched: Vec<u8>,
    list: Vec<u16>,
    halves: Vec<u32>,
    exits: Vec<Exit>,
}

impl Scratch {
    pub fn new(shape: &Shape) -> Self {
        let lines = (shape.unused_tile() + 1) * shape.tile_words.div_ceil(8);
        Self {
            lines: vec![CacheLine::default(); lines],
            halves: vec![0; (lines + 1) * HALVES],
            touched: vec![0; shape.unused_tile() + 1],
            list: vec![0; shape.page_tiles],
            exits: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&*self.lines) + size_of_val(&*self.touched) + size_of_val(&*self.list)
    }

    /// Starts a page whose tiles are `V` vectors long.
    #[inline(always)]
    pub fn builder<'a, S: Simd, const V: usize>(
        &'a mut self,
        simd: S,
        moves: &'a MoveTables,
    ) -> PageBuilder<'a, S, V> {
        PageBuilder {
            simd,
            moves,
            tiles: self.lines.as_chunks_mut().0,
            touched: &mut self.touched,
            list: &mut self.list,
            count: 0,
            halves: &mut self.halves,
            exits: &mut self.exits,
        }
    }
}

/// A page under construction: add states, remove old ones, list the tiles, filter, and finish.
pub(super) struct PageBuilder<'a, S: Simd, const V: usize> {
    simd: S,
    moves: &'a MoveTables,
    tiles: &'a mut [[CacheLine; V]],
    touched: &'a mut [u8],
    /// The first `count` are the tiles that are left, once they have been listed.
    list: &'a mut [u16],
    count: usize,
    halves: &'a mut [u32],
    exits: &'a mut Vec<Exit>,
}

impl<S: Simd, const V: usize> PageBuilder<'_, S, V> {
    #[inline(always)]
    pub fn read(&self, page: &Page, tile: PackedTile) -> Tile<S, V> {
        Tile::unpack(self.simd, page, tile)
    }

    #[inline(always)]
    pub fn mask(&self, bits: &Bits) -> Tile<S, V> {
        Tile::from_bits(self.simd, bits)
    }

    #[inline(always)]
    pub fn add(&mut self, tile: usize, states: Tile<S, V>) {
        states.add_to(&mut self.tiles[tile]);
        self.touched[tile] = 1;
    }

    /// Adds every state that is one of these `moves` from `page`, and in the same page.
    #[inline(always)]
    pub fn add_successors(&mut self, page: &Page, moves: &MovesOfCost) {
        let pairs = moves.clear.len();
        for &packed in &page.tiles {
            let (tile, states) = (packed.number(), self.read(page, packed));
            self.add(tile, states.successors(moves));
            // Adding to the unused tile costs less than a branch that cannot be predicted.
            for (clear, &target) in moves
                .clear
                .iter()
                .zip(&moves.targets[tile * pairs..][..pairs])
            {
                self.add(usize::from(target), states.and(self.mask(clear)));
            }
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, page: &Page) {
        for &tile in &page.tiles {
            self.read(page, tile)
                .remove_from(&mut self.tiles[tile.number()]);
        }
    }

    /// Lists the tiles that hold a state, in order.
    #[inline(always)]
    pub fn list_tiles(&mut self) {
        let mut count = 0;
        for (block, marks) in self.touched.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let touched = u8x64::load_array_ref(self.simd, marks).simd_ne(0);
            *marks = [0; 64];
            for offset in ones(touched.to_bitmask()) {
                self.list[count] = (64 * block + offset) as u16;
                count += 1;
            }
        }
        self.count = count;
        self.drop_empty();
    }

    #[inline(always)]
    fn drop_empty(&mut self) {
        let mut kept = 0;
        for index in 0..self.count {
            let tile = self.list[index];
            self.list[kept] = tile;
            kept += usize::from(Tile::load(self.simd, &self.tiles[usize::from(tile)]).any());
        }
        self.count = kept;
    }

    /// Keeps only the states of each tile that are in its mask.
    #[inline(always)]
    pub fn keep<'m>(&mut self, mask_of: impl Fn(usize) -> &'m Bits) {
        for index in 0..self.count {
            let tile = usize::from(self.list[index]);
            let states = Tile::load(self.simd, &self.tiles[tile]);
            states
                .and(self.mask(mask_of(tile)))
                .store(&mut self.tiles[tile]);
        }
        self.drop_empty();
    }

    /// Keeps only the states that are not `seen`, and adds them to it.
    #[inline(always)]
    pub fn keep_unseen(&mut self, seen: &mut Seen) {
        if self.count > 0 {
            seen.lines
                .resize(self.moves.shape.page_tiles * V, CacheLine::default());
        }
        let seen = seen.lines.as_chunks_mut::<V>().0;
        for tile in self.list[..self.count]
            .iter()
            .map(|&tile| usize::from(tile))
        {
            let (new, old) = (&mut self.tiles[tile], &mut seen[tile]);
            let fresh = Tile::load(self.simd, new).without(Tile::load(self.simd, old));
            fresh.store(new);
            fresh.add_to(old);
        }
        self.drop_empty();
    }

    /// Moves the listed tiles out into a page, which takes over the buffers of `spare` if they fit.
    #[inline(always)]
    pub fn finish(mut self, spare: Page) -> Page {
        if self.count == 0 {
            return Page::default();
        }
        let mut tiles = recycled(spare.tiles, self.count);
        tiles.resize(self.count, PackedTile::default());
        let (mut states, mut start) = (u64x8::splat(self.simd, 0), 0);
        for (packed, &number) in tiles.iter_mut().zip(&*self.list) {
            let lines = &mut self.tiles[usize::from(number)];
            let tile = Tile::load(self.simd, lines);
            Tile::empty(self.simd).store(lines);
            tile.count_into(&mut states);
            *packed = PackedTile::new(number, start, tile.pack(&mut self.halves[start..]));
            start += packed.mask.count_ones() as usize;
        }
        let mut halves = recycled(spare.halves, start + HALVES);
        halves.extend_from_slice(&self.halves[..start + HALVES]);
        let states = states.reduce_sum();
        let mut page = Page {
            tiles,
            halves,
            states,
            ..Page::default()
        };
        self.find_exits(&page);
        page.exits = self.exits.clone();
        page
    }

    #[inline(always)]
    fn find_exits(&mut self, page: &Page) {
        let moves = self.moves;
        let mut border = 0;
        for (position, &tile) in page.tiles.iter().enumerate() {
            self.list[border] = position as u16;
            border += usize::from(moves.open_pairs[tile.number()] != 0);
        }
        let blank = Exit {
            pair: 0,
            position: 0,
        };
        self.exits.resize(border * moves.pairs.len(), blank);
        let mut count = 0;
        for (pair, clear) in (0..).zip(&moves.clear) {
            let clear = self.mask(clear);
            for &position in &self.list[..border] {
                let tile = page.tiles[usize::from(position)];
                let is_open = moves.open_pairs[tile.number()] >> pair & 1 != 0;
                let is_used = self.read(page, tile).and(clear).any();
                self.exits[count] = Exit { pair, position };
                count += usize::from(is_open & is_used);
            }
        }
        self.exits.truncate(count);
    }
}

/// An empty buffer with room for `length` items.
///
/// Capacities come in four sizes to each doubling. So the `spare`, which is still in the cache,
/// often fits, and the holes that other buffers leave in the heap get filled again.
fn recycled<T>(mut spare: Vec<T>, length: usize) -> Vec<T> {
    let capacity = length.next_multiple_of(length.next_power_of_two().div_ceil(8));
    if spare.capacity() != capacity {
        drop(spare);
        return Vec::with_capacity(capacity);
    }
    spare.clear();
    spare
}
