//! Probes that no student has seen, so that showing the reference frames earns nothing.

use probe::{Probe, Size};

/// One near each of a step's own: as telling as it is, and with another picture.
pub fn unseen_probes(probes: &[Probe], seed: u64) -> Vec<Probe> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut between = |least: f32, most: f32| least + (most - least) * random.f32();
    let mut near = |probe: &Probe| {
        let stretch = [between(1.03, 1.12), between(0.88, 0.97)];
        let side = |pixels: u32, by: f32| (pixels as f32 * by).ceil() as u32;
        let nudge = [between(-4.0, 4.0), between(-4.0, 4.0)];
        let moved = |[x, y]: [f32; 2]| [x * stretch[0] + nudge[0], y * stretch[1] + nudge[1]];
        Probe {
            name: format!("{}-unseen", probe.name),
            size: Size::new(
                side(probe.size.width, stretch[0]),
                side(probe.size.height, stretch[1]),
            ),
            time: (100.0 * (probe.time + between(0.3, 1.0))).round() / 100.0,
            pointer: probe.pointer.map(moved),
            clicks: probe.clicks.iter().copied().map(moved).collect(),
            orbit: [probe.orbit[0] + between(3.0, 9.0), probe.orbit[1] + between(1.0, 5.0)],
            ..probe.clone()
        }
    };
    probes.iter().map(&mut near).collect()
}
