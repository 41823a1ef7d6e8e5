//! An OpenGL 3.3 core context. Without a window, each system has its own way to one.

use anyhow::{Context, Result, ensure};
use glow::HasContext;
use glutin::context::{
    ContextApi, ContextAttributes, ContextAttributesBuilder, GlProfile, Version,
};
use glutin::prelude::*;
use raw_window_handle::RawWindowHandle;

use crate::Gl;

/// What to say when there is no context to be had.
pub const NO_DRIVER: &str = if cfg!(target_os = "macos") {
    "no OpenGL 3.3 driver answered; run this from a logged-in desktop.\nThe cause"
} else if cfg!(windows) {
    "no OpenGL 3.3 driver answered; install the driver from your graphics card's maker.\nThe cause"
} else {
    "no OpenGL 3.3 driver answered. Install Mesa:\n  \
     Debian, Ubuntu: sudo apt install libegl1 libegl-mesa0 libgl1-mesa-dri\n  \
     Fedora:         sudo dnf install mesa-libEGL mesa-dri-drivers\n  \
     Arch:           sudo pacman -S mesa\n\
     The cause"
};

pub fn attributes(window: Option<RawWindowHandle>) -> ContextAttributes {
    ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .with_profile(GlProfile::Core)
        .build(window)
}

/// Loads the GL functions of the context that is current.
pub fn load(display: &impl GlDisplay) -> Result<Gl> {
    let context =
        unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) };
    // Whatever is asked of it, Windows with no driver gives its own OpenGL 1.1.
    let glow::Version { major, minor, .. } = *context.version();
    ensure!((major, minor) >= (3, 3), "this computer offers only OpenGL {major}.{minor}");
    Ok(Gl::new(context))
}

/// The fields are dropped in this order: `gl` makes calls as it goes, which need the context.
struct Windowless<C> {
    gl: Gl,
    _context: C,
}

/// Runs `work` with a context that has no window.
pub fn without_window(work: impl FnOnce(&Gl) -> Result<()>) -> Result<()> {
    let windowless = windowless().context(NO_DRIVER)?;
    work(&windowless.gl)
}

/// EGL offers each GPU, and Mesa's software renderer, as a device that needs no display.
#[cfg(not(any(target_os = "macos", windows)))]
fn windowless() -> Result<Windowless<impl Sized>> {
    use glutin::api::egl::device::Device;
    use glutin::api::egl::display::Display;
    use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};

    let on_device = |device: Device| unsafe {
        let display = Display::with_device(&device, None)?;
        let template = ConfigTemplateBuilder::new()
            .with_api(Api::OPENGL)
            .with_surface_type(ConfigSurfaceTypes::empty());
        let config = display.find_configs(template.build())?.next().context("it has no config")?;
        let context =
            display.create_context(&config, &attributes(None))?.make_current_surfaceless()?;
        anyhow::Ok(Windowless { gl: load(&display)?, _context: context })
    };
    let mut outcome = Err(anyhow::anyhow!("EGL lists no device"));
    for device in Device::query_devices()? {
        outcome = outcome.or_else(|_| on_device(device));
    }
    outcome
}

/// CGL needs no surface, as long as this is the main thread.
#[cfg(target_os = "macos")]
fn windowless() -> Result<Windowless<impl Sized>> {
    use glutin::api::cgl::display::Display;
    use glutin::config::ConfigTemplate;
    use raw_window_handle::AppKitDisplayHandle;

    unsafe {
        let display = Display::new(AppKitDisplayHandle::new().into())?;
        let config =
            display.find_configs(ConfigTemplate::default())?.next().context("no config")?;
        let context =
            display.create_context(&config, &attributes(None))?.make_current_surfaceless()?;
        Ok(Windowless { gl: load(&display)?, _context: context })
    }
}

/// WGL gives a context only to a window, so there is one, and it is never shown.
#[cfg(windows)]
fn windowless() -> Result<Windowless<impl Sized>> {
    use super::window::GlWindow;

    let event_loop = winit::event_loop::EventLoop::new()?;
    let hidden = winit::window::Window::default_attributes().with_visible(false);
    let window = GlWindow::create(
        |builder, template, pick| builder.build(&event_loop, template, pick),
        hidden,
    )?;
    Ok(Windowless { gl: window.gl.clone(), _context: (window, event_loop) })
}
