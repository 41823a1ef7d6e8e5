//! A target's buffers, as one call leaves them.

use image::{Rgba, RgbaImage};
use probe::capture::{Buffers, Call, Fate, Numbers, Texture};

use crate::Size;

/// How much of a tinted pixel is its tint.
const TINT: f32 = 0.65;

pub type Colour = [u8; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(target_arch = "wasm32", derive(serde::Serialize, serde::Deserialize))]
pub enum View {
    #[default]
    Colour,
    Depth,
    Stencil,
}

impl View {
    /// Those that a target has.
    pub fn all_of(buffers: &Buffers) -> Vec<Self> {
        let lengths = [buffers.colour.len(), buffers.depth.len(), buffers.stencil.len()];
        let views = [Self::Colour, Self::Depth, Self::Stencil].into_iter().zip(lengths);
        views.filter(|&(_, length)| length > 0).map(|(view, _)| view).collect()
    }

    /// This one if the target has it, and else the first that it has.
    pub fn or_another_of(self, buffers: &Buffers) -> Self {
        let views = Self::all_of(buffers);
        views.first().copied().filter(|_| !views.contains(&self)).unwrap_or(self)
    }

    /// The buffer as a picture, and how to read that.
    pub fn paint(self, size: Size, buffers: &Buffers) -> (RgbaImage, String) {
        let picture = |colours: &mut dyn Iterator<Item = Colour>| opaque(size, colours);
        match self {
            Self::Colour => (
                picture(
                    &mut buffers.colour.iter().map(|&[red, green, blue, _]| [red, green, blue]),
                ),
                "The colour buffer after this call.".into(),
            ),
            // Perspective crowds depths near 1, so those that were drawn are spread over all the greys.
            Self::Depth => {
                let drawn = buffers.depth.iter().filter(|&&depth| depth < 1.0);
                let (near, far) =
                    drawn.fold((1.0_f32, 0.0_f32), |(near, far), &it| (near.min(it), far.max(it)));
                let grey = |&depth: &f32| match depth < 1.0 {
                    true => [(215.0 * (depth - near) / (far - near)) as u8; 3],
                    false => [255; 3],
                };
                let legend = match near <= far {
                    true => format!(
                        "Black is {}, the lightest grey is {}, and white is 1.",
                        Numbers(&[near]),
                        Numbers(&[far])
                    ),
                    false => "It is 1 all over, which is as far away as can be.".into(),
                };
                (picture(&mut buffers.depth.iter().map(grey)), legend)
            }
            Self::Stencil => {
                let most = buffers.stencil.iter().copied().max().unwrap_or(0);
                let grey = |&count: &u8| [(255.0 * f32::from(count) / f32::from(most)) as u8; 3];
                let legend = match most {
                    0 => "It is 0 all over.".into(),
                    _ => format!("Black is 0, and white is {most}."),
                };
                (picture(&mut buffers.stencil.iter().map(grey)), legend)
            }
        }
    }
}

/// Tints each pixel that a draw covers, by what becomes of its fragment.
pub fn mark(picture: &mut RgbaImage, call: &Call) {
    let Some(fragments) = call.draw().and_then(|draw| draw.fragments.as_ref()) else { return };
    let pixels = fragments.area.pixels().zip(&fragments.fates);
    for (pixel, &fate) in pixels.filter(|&(_, &fate)| fate != Fate::Uncovered) {
        for (level, tint) in picture[pixel].0.iter_mut().zip(tint(fate)) {
            *level = (f32::from(*level) * (1.0 - TINT) + f32::from(tint) * TINT) as u8;
        }
    }
}

/// The colour that stands for a fate.
pub fn tint(fate: Fate) -> Colour {
    match fate {
        Fate::Written => [60, 200, 120],
        Fate::FailedDepth => [240, 90, 200],
        Fate::FailedStencil => [80, 150, 255],
        Fate::Culled => [255, 170, 40],
        Fate::Scissored | Fate::Discarded | Fate::Uncovered => [230, 230, 90],
    }
}

/// The colour that stands for a call in a pixel's history. A clear's is grey.
pub fn tint_at_focus(call: &Call) -> Colour {
    call.draw().and_then(|draw| draw.at_focus.as_ref()).map_or([150; 3], |it| tint(it.fate))
}

pub fn thumbnail(Texture { thumbnail, thumbnail_width, is_depth, .. }: &Texture) -> RgbaImage {
    let size =
        Size::new(*thumbnail_width as u32, (thumbnail.len() / thumbnail_width.max(&1)) as u32);
    let colour = |&[red, green, blue, _]: &[u8; 4]| match is_depth {
        true => [red; 3],
        false => [red, green, blue],
    };
    opaque(size, &mut thumbnail.iter().map(colour))
}

fn opaque(size: Size, colours: &mut dyn Iterator<Item = Colour>) -> RgbaImage {
    let mut picture = RgbaImage::new(size.width, size.height);
    for (pixel, [red, green, blue]) in picture.pixels_mut().zip(colours) {
        *pixel = Rgba([red, green, blue, 255]);
    }
    picture
}
