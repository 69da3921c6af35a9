//! Sliding puzzles, with the same moves and the same Manhattan estimate on both sides.

use astard::{search_implicit, ImplicitOptions, Promise, Result, Successor};

use crate::{timed, verdict};

const MIN_RATIO: f64 = 2.5;

/// A board has four bits for each square. Tile `n` belongs on square `n - 1`, and 0 is the gap.
struct Puzzle<const SIDE: usize> {
    from_home: [[u8; 16]; 16],
    solved: u64,
}

fn tile(board: u64, square: usize) -> u64 {
    (board >> (4 * square)) & 0xF
}

impl<const SIDE: usize> Puzzle<SIDE> {
    fn new() -> Self {
        let apart =
            |a: usize, b: usize| ((a % SIDE).abs_diff(b % SIDE) + (a / SIDE).abs_diff(b / SIDE)) as u8;
        let row = |square| std::array::from_fn(|tile| if tile == 0 { 0 } else { apart(tile - 1, square) });
        let solved = (1..SIDE * SIDE).map(|tile| (tile as u64) << (4 * (tile - 1))).sum();
        Self { from_home: std::array::from_fn(row), solved }
    }

    fn estimate(&self, board: u64) -> u32 {
        (0..SIDE * SIDE).map(|square| u32::from(self.from_home[square][tile(board, square) as usize])).sum()
    }

    fn moves(board: u64) -> impl Iterator<Item = u64> {
        let gap = (0..SIDE * SIDE).find(|&square| tile(board, square) == 0).unwrap();
        let beside = [
            (gap % SIDE > 0).then(|| gap - 1),
            (gap % SIDE < SIDE - 1).then_some(gap + 1),
            gap.checked_sub(SIDE),
            (gap + SIDE < SIDE * SIDE).then_some(gap + SIDE),
        ];
        beside
            .into_iter()
            .flatten()
            .map(move |from| board - (tile(board, from) << (4 * from)) + (tile(board, from) << (4 * gap)))
    }

    fn shuffled(&self, count: usize, moves: usize) -> Vec<u64> {
        let mut random = 1u64;
        let mut step = |board| {
            random = random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            let choices: Vec<_> = Self::moves(board).collect();
            choices[(random >> 33) as usize % choices.len()]
        };
        (0..count).map(|_| (0..moves).fold(self.solved, |board, _| step(board))).collect()
    }

    fn ours(&self, start: u64) -> Result<usize> {
        let successors = |board, next: &mut Vec<_>| {
            next.extend(Self::moves(board).map(|state| Successor { state, cost: 1.0 }))
        };
        let estimate = |board| f64::from(self.estimate(board));
        let options = ImplicitOptions { promise: Promise::Consistent, ..Default::default() };
        let search = search_implicit(start, successors, estimate, |board| board == self.solved, &options)?;
        Ok(search.finish()?.states().len())
    }

    fn peer(&self, start: u64) -> usize {
        let successors = |&board: &u64| Self::moves(board).map(|next| (next, 1));
        let found = pathfinding::prelude::astar(
            &start,
            successors,
            |&board| self.estimate(board),
            |&board| board == self.solved,
        );
        found.unwrap().0.len()
    }

    /// Each board counts at its quickest of three. The rounds go through all of the boards in turn, since the
    /// processor would learn the branches of one small search that was repeated.
    fn race(&self, name: &str, boards: &[u64]) -> Result<bool> {
        let mut best = vec![(f64::INFINITY, f64::INFINITY); boards.len()];
        for _ in 0..3 {
            for (&board, (ours, peer)) in boards.iter().zip(&mut best) {
                let (our_time, length) = timed(|| self.ours(board));
                let (peer_time, expected) = timed(|| self.peer(board));
                assert_eq!(length?, expected);
                (*ours, *peer) = (ours.min(our_time), peer.min(peer_time));
            }
        }
        let (ours, peer) = best.iter().fold((0.0, 0.0), |sum, each| (sum.0 + each.0, sum.1 + each.1));
        let (count, ratio) = (boards.len() as f64, peer / ours);
        let met = ratio >= MIN_RATIO;
        println!(
            "| {name} | {:.0} | {:.0} | {ratio:.2} | {MIN_RATIO} | {} |",
            ours / count,
            peer / count,
            verdict(met)
        );
        Ok(met)
    }
}

pub fn race() -> Result<bool> {
    println!(
        "\n| Rust, puzzles | astard, µs | pathfinding, µs | ratio | target | |\n|---|--:|--:|--:|--:|---|"
    );
    let (eight, fifteen) = (Puzzle::<3>::new(), Puzzle::<4>::new());
    Ok(eight.race("the two hardest 8-puzzles", &[0x103452768, 0x123058746].repeat(10))?
        & eight.race("shuffled 8-puzzles", &eight.shuffled(200, 1000))?
        & fifteen.race("shuffled 15-puzzles", &fifteen.shuffled(100, 100))?)
}
