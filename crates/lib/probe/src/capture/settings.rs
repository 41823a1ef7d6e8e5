use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A part of GL's state that bears on a draw, in the order of the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Setting {
    DepthClamp,
    Viewport,
    Culling,
    PolygonMode,
    PolygonOffset,
    Scissor,
    StencilTest,
    StencilOp,
    StencilMask,
    DepthTest,
    DepthMask,
    Blending,
    ColourMask,
    /// The face or the layer that is drawn into. Stored captures know each of these by its place.
    Attachment,
}

/// The state that a call is made in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// x, y, width and height, as `viewport` takes them.
    pub viewport: [i32; 4],
    /// Each setting that is not as in a new context, in GL's words: "`depth_func` is `GREATER`".
    pub changed: BTreeMap<Setting, String>,
}

impl Settings {
    pub fn has(&self, setting: Setting) -> bool {
        self.changed.contains_key(&setting)
    }

    /// A setting in words, whether or not it has been changed.
    pub fn get(&self, setting: Setting) -> String {
        let [x, y, width, height] = self.viewport;
        let as_new = match setting {
            Setting::Viewport => return format!("`viewport` is ({x}, {y}, {width}, {height})"),
            Setting::DepthClamp => "`DEPTH_CLAMP` is off",
            Setting::Culling => "`CULL_FACE` is off",
            Setting::PolygonMode => "`polygon_mode` is `FILL`",
            Setting::PolygonOffset => "`POLYGON_OFFSET_FILL` is off",
            Setting::Scissor => "`SCISSOR_TEST` is off",
            Setting::StencilTest => "`STENCIL_TEST` is off",
            Setting::StencilOp => "nothing is written to the stencil buffer",
            Setting::StencilMask => "`stencil_mask` is 0xff",
            Setting::DepthTest => "`DEPTH_TEST` is off",
            Setting::DepthMask => "`depth_mask` is true",
            Setting::Blending => "`BLEND` is off",
            Setting::ColourMask => "`color_mask` is all true",
            Setting::Attachment => "no face or layer is attached",
        };
        self.changed.get(&setting).map_or(as_new, String::as_str).into()
    }
}
