//! A window from winit, a context from glutin, and its functions through glow.

use std::cmp::Reverse;
use std::num::NonZeroU32;

use glow::HasContext;
use glutin::config::{ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version,
};
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::Result;

/// The fields are dropped in this order, each before what it depends on.
pub struct GlWindow {
    pub gl: glow::Context,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    window: Window,
}

impl GlWindow {
    pub fn open(event_loop: &ActiveEventLoop, title: &str) -> Result<Self> {
        let attributes = Window::default_attributes().with_inner_size(LogicalSize::new(900, 700));
        let window = event_loop.create_window(attributes.with_title(title))?;
        let handle = window.window_handle()?.as_raw();

        // Each system has its own way to an OpenGL driver.
        #[cfg(windows)]
        let api = DisplayApiPreference::Wgl(Some(handle));
        #[cfg(target_os = "macos")]
        let api = DisplayApiPreference::Cgl;
        #[cfg(not(any(windows, target_os = "macos")))]
        let api = DisplayApiPreference::Egl;
        let display = unsafe { Display::new(window.display_handle()?.as_raw(), api) }?;
        let config = choose_config(&display, handle)?;

        // `show` gives the surface its real size.
        let one = NonZeroU32::MIN;
        let attributes = SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, one, one);
        let surface = unsafe { display.create_window_surface(&config, &attributes) }?;

        let attributes = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .with_profile(GlProfile::Core)
            .build(Some(handle));
        let context = unsafe { display.create_context(&config, &attributes) }?;
        // No GL call names a context. They all go to the one that is current on their thread.
        let context = context.make_current(&surface)?;
        // Vertical sync. A driver may refuse, and then the frames only come faster.
        surface.set_swap_interval(&context, SwapInterval::Wait(one)).ok();

        let gl = unsafe {
            glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name))
        };
        Ok(Self { gl, context, surface, window })
    }

    /// Calls `draw` with the window's size in pixels, shows the result, and asks for another frame.
    pub fn show(&self, draw: impl FnOnce(i32, i32)) -> Result<()> {
        let size = self.window.inner_size();
        // A minimised window may have no size.
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        self.surface.resize(&self.context, width, height);
        draw(size.width as i32, size.height as i32);

        // Nobody else will ask.
        let error = unsafe { self.gl.get_error() };
        if error != glow::NO_ERROR {
            return Err(format!("OpenGL reports the error {error:#x}").into());
        }
        self.window.pre_present_notify();
        self.surface.swap_buffers(&self.context)?;
        self.window.request_redraw();
        Ok(())
    }
}

/// What a pixel of the window holds: 8 bits a colour, a depth, and if it can, four samples.
fn choose_config(display: &Display, window: RawWindowHandle) -> Result<Config> {
    let template = ConfigTemplateBuilder::new().with_depth_size(24);
    let template = template.compatible_with_native_window(window).build();
    let rgb8 = Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 });
    let configs = unsafe { display.find_configs(template) }?;
    let fit = configs.filter(|it| it.color_buffer_type() == rgb8 && it.num_samples() <= 4);
    Ok(fit.min_by_key(|it| Reverse(it.num_samples())).ok_or("the driver cannot fill a window")?)
}
