use super::paper::{Dye, Paper, at, cut};

const COAT: Dye = [0xd9481c, 0xf98a2e];
const FAR_COAT: Dye = [0x8f2c1c, 0xc2451e];
const EAR: Dye = [0xf7862d, 0xe2591f];
const CREAM: Dye = [0xf7d9b0, 0xfff7e6];
const SOOT: Dye = [0x2a1628, 0x45202c];
const WOOD: Dye = [0x6b4430, 0xb98552];

/// From the back to the front.
#[rustfmt::skip]
const PIECES: &[(Dye, &str)] = &[
    // The stick, the far legs and the far ear.
    (WOOD,     "1,-140! 4,-140! 4,0! 1,0!"),
    (FAR_COAT, "-34,4! -34,-16 -44,-27 -49,-33! -44,-38! -32,-32 -16,-22 -10,0!"),
    (SOOT,     "-47,-30.5! -52,-36 -56,-48 -62,-56 -56,-59 -50,-50 -46,-40 -40,-36! -44,-34!"),
    (FAR_COAT, "30,4! 34,-10 50,-9 62,-5! 62,2! 50,4!"),
    (SOOT,     "59,-6! 70,-4 78,-12 86,-15 87,-8 80,-4 73,4 59,2.6! 62,-1.5!"),
    (FAR_COAT, "58,42! 61,60 71,71! 76,56 71,40!"),
    // The brush.
    (COAT,     "-26,18! -42,16 -48,34 -58,52 -72,58! -82,50! -92,36! -88,16 -68,0 -46,0 -32,4!"),
    (CREAM,    "-69,57! -82,63 -92,62 -99,72! -102,54 -97,42 -91,32! -87,41! -83,34! -80,45! -73,41! -74,51! -66,50!"),
    // The body, from the nose over the back and round by the legs.
    (COAT,     "96,26! 82,31 74,43 62,47 48,42 38,29 22,23 0,27 -24,25 -40,14 -44,-2 -52,-13 -63,-18! \
                -60,-26! -46,-23 -30,-20 -20,-6 -4,-5 14,-13 28,-14 36,-21 52,-24! 55,-17! 46,-11 \
                56,0 62,14 80,19"),
    (SOOT,     "-58.5,-15.8! -70,-20 -78,-32 -90,-38 -86,-44 -74,-38 -66,-27 -56,-25.2! -59.5,-21.5!"),
    (SOOT,     "47,-23.2! 59,-25 67,-35 75,-39 77,-32 70,-28 64,-19 50.5,-14! 51.5,-19.5!"),
    // The bib, the near ear, the eye and the nose.
    (CREAM,    "95,25.5! 82,25 72,29 60,31 47,27! 53,23! 44,18! 50,16! 42,9! 47,8! 42,-2 45,-11! \
                57,-2 64,13 82,17"),
    (EAR,      "46,37! 44,58 51,76! 64,62 67,42!"),
    (SOOT,     "50.5,45! 49,57 52,68! 59,58 61,47! 57,49! 55,45! 53,48!"),
    (SOOT,     "68,36.5! 72,32 78,34.5! 72.5,34.2"),
    (SOOT,     "92,28.6 99,28.4 97,22.8 92.5,23.8"),
];

/// A leaping fox on a stick. It faces +x, and reaches from about −1 to 1.
pub fn fox() -> Paper {
    let mut fox = Paper::default();
    for (layer, &(dye, pattern)) in PIECES.iter().enumerate() {
        // Paper has a thickness, or the depth test could not tell which piece is on top.
        fox.glue(&at(0.0, 0.0, 0.93, &cut(pattern)), 0.0005 * layer as f32, dye);
    }
    fox
}
