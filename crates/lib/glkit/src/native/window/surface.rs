//! A window with a GL context.

use std::error::Error;
use std::num::NonZeroU32;
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Context, Result, anyhow};
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow as _};
use raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

use crate::platform::context;
use crate::{Gl, Size};

/// The fields are dropped in this order, each before what it depends on.
pub struct GlWindow {
    pub gl: Gl,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    pub window: Window,
}

type Picker = fn(Box<dyn Iterator<Item = Config> + '_>) -> Config;
type Built = Result<(Option<Window>, Config), Box<dyn Error>>;

impl GlWindow {
    /// `build` calls [`DisplayBuilder::build`], with whichever kind of event loop is at hand.
    pub fn create(
        build: impl FnOnce(DisplayBuilder, ConfigTemplateBuilder, Picker) -> Built,
        attributes: WindowAttributes,
    ) -> Result<Self> {
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        // The lesson has its own depth and stencil buffers: the window is only shown the result.
        let template = ConfigTemplateBuilder::new().with_depth_size(0).with_stencil_size(0);
        let built = panic::catch_unwind(AssertUnwindSafe(|| build(builder, template, plainest)));
        let built = built.map_err(|_| anyhow!("it has no pixel format for a window"))?;
        let (window, config) = built.map_err(|error| anyhow!("{error}"))?;
        let window = window.context("the desktop gave no window")?;

        let display = config.display();
        let handle = window.window_handle()?.as_raw();
        let surface_attributes = window.build_surface_attributes(Default::default())?;
        let surface = unsafe { display.create_window_surface(&config, &surface_attributes) }?;
        let context =
            unsafe { display.create_context(&config, &context::attributes(Some(handle))) }?;
        let context = context.make_current(&surface)?;
        // Where there is no vertical sync to wait for, the viewer's own clock paces the frames.
        surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN)).ok();
        Ok(Self { gl: context::load(&display)?, context, surface, window })
    }

    /// On macOS this takes the keyboard too, so a window that is in view already is let be.
    pub fn show(&self) {
        if self.window.is_visible() != Some(true) {
            self.window.set_visible(true);
        }
    }

    /// The size in pixels; none while the window is minimised.
    pub fn size(&self) -> Option<Size> {
        let size = self.window.inner_size();
        Some(Size::new(size.width, size.height)).filter(|size| size.area() > 0)
    }

    pub fn fit_surface(&self) {
        self.window.resize_surface(&self.surface, &self.context);
    }

    pub fn swap(&self) -> Result<()> {
        self.window.pre_present_notify();
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}

/// Eight bits a colour, one sample a pixel, and opaque.
fn plainest(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let rgb8 = glutin::config::ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 };
    let faults = |config: &Config| {
        let transparent = config.supports_transparency() == Some(true);
        (config.color_buffer_type() != Some(rgb8), config.num_samples(), transparent)
    };
    // There may be none, and a picker cannot return an error. This unwinds, and prints nothing.
    configs.min_by_key(faults).unwrap_or_else(|| panic::resume_unwind(Box::new(())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_driver_with_no_config_is_an_error_and_no_panic() {
        let build = |_, _, pick: Picker| Ok((None, pick(Box::new(std::iter::empty()))));
        let error = GlWindow::create(build, Window::default_attributes()).err().unwrap();
        assert!(error.to_string().contains("no pixel format"), "{error}");
    }
}
