//! What bears on a sampler's answers, apart from the texels, in GL's own words.

use glow::*;
use probe::capture::Sampler;

use crate::gl::ledger::Storage;
use crate::gl::{active, names};

/// A parameter that can have no effect is left out, so that it is never blamed.
pub fn describe(sampler: &active::Sampler, storage: Option<Storage>) -> Vec<(String, String)> {
    let is = |name, value| sampler.parameters.contains(&(name, value));
    let is_cube = sampler.target == TEXTURE_CUBE_MAP;
    let in_words = |&(name, value): &(u32, u32)| {
        let value = match name {
            TEXTURE_WRAP_S | TEXTURE_WRAP_T if is_cube => return None,
            TEXTURE_COMPARE_FUNC if is(TEXTURE_COMPARE_MODE, NONE) => return None,
            TEXTURE_COMPARE_FUNC => names::comparison(value),
            _ => names::sampling(value),
        };
        Some((names::sampling(name), value))
    };
    (sampler.parameters.iter().filter_map(in_words))
        .chain(storage.map(|storage| (Sampler::FORMAT, names::format(storage.format))))
        .map(|(name, value)| (name.into(), value.into()))
        .collect()
}
