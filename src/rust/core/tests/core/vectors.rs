//! Work on whole lines of actors, against plain loops.

use crate::cases::{assert_close, random};
use dlspc_core::clusters::responsibilities::Responsibilities;
use dlspc_core::numeric::line::{LANES, Line, instruction_sets};
use dlspc_core::numeric::product::multiply;
use dlspc_core::numeric::random::Variates;
use dlspc_core::space::motion::Motion;
use dlspc_core::space::paths::Paths;

#[test]
fn products_are_right_under_every_instruction_set() {
    let mut random = random(0);
    let mut lines =
        |count| (0..count).map(|_| Line(std::array::from_fn(|_| random.normal() as f32))).collect::<Vec<_>>();
    for (rows, columns) in [(1, 1), (5, 2), (16, 7)] {
        let (matrix, column) = (lines(rows * columns), lines(columns));
        for ((name, level), [down, across]) in
            instruction_sets().into_iter().flat_map(|set| [(set, [columns, 1]), (set, [1, rows])])
        {
            let mut out = vec![Line::default(); 2 * rows];
            fearless_simd::dispatch!(level, simd => multiply(simd, &matrix, [down, across], &column, rows, &mut out, 2));
            for (row, lane) in (0..rows * LANES).map(|k| (k / LANES, k % LANES)) {
                let expected: f32 = (0..columns).map(|k| matrix[row * down + k * across][lane] * column[k][lane]).sum();
                assert_close(out[2 * row][lane].into(), expected.into(), 1e-5, (name, rows, row));
            }
        }
    }
}

#[test]
fn stretching_never_overflows_past_the_last_actor() {
    let (mut paths, mut shift) = (Paths::zeros(3, 2, 1), Motion::identity(1));
    shift.shift[0] = 1.0;
    shift.move_paths(&mut paths);
    (0..3).for_each(|actor| paths.path_mut(actor).for_each(|x| *x = 1e-300));
    [1e200, 1e200].into_iter().for_each(|factor| paths.scale(factor));
    assert!(paths.lines.iter().flat_map(|line| line.0).all(f64::is_finite));
    assert_close(paths[[2, 1, 0]] / 1e100, 1.0, 1e-12, "the actors are stretched");
}

#[test]
fn label_moves_keep_their_chances() {
    const TRIES: usize = 40_000;
    let (before, after, mut random) = ([0.6, 0.3, 0.1], [0.2, 0.35, 0.45], random(1));
    let [old, new] =
        [before, after].map(|chances: [f64; 3]| Responsibilities::new(1, 3, |_, g| Line::splat(chances[g].ln() + 2.0)));
    assert_close(old.log_density, 2.0 - 3_f64.ln(), 1e-12, "the mixture's density");
    let (mut others, mut followers, mut changes) = ([0.0; 3], [0.0; 3], 0.0);
    for _ in 0..TRIES {
        let (label, share) = (old.draw(0, &mut random), 1.0 / TRIES as f64);
        let follower = new.follow(&old, 0, label, &mut random);
        others[old.other(0, label, &mut random)] += share;
        followers[follower] += share;
        changes += share * f64::from(follower != label);
    }
    for g in 0..3 {
        assert_close(others[g], before[g], 0.01, ("other", g));
        assert_close(followers[g], after[g], 0.01, ("follow", g));
    }
    assert_close(changes, 0.4, 0.01, "the distance in total variation");
}
