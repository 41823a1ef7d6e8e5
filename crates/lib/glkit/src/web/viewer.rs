//! A lesson on its canvas: when to draw, and what.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use nalgebra_glm::Vec2;
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

use super::input::{self, Fingers};
use super::page::{self, Page};
use super::panel::Panel;
use crate::Gl;
use crate::gl::Screen;
use crate::lesson::Step;
use crate::player::Player;
use crate::session::Session;

/// The most pixels across. A step that wants no smoothing computes its pixels on the CPU, of which
/// a page has one core.
const WIDEST: f64 = 1800.0;
const WIDEST_UNSMOOTHED: f64 = 900.0;

pub struct Viewer {
    pub session: Session,
    pub page: Page,
    pub panel: Panel,
    pub fingers: Fingers,
    widest: f64,
}

/// The viewer, as the browser's callbacks share it.
#[derive(Clone)]
pub struct Shared(Rc<RefCell<Viewer>>);

impl Viewer {
    pub fn new(gl: &Gl, step: Step, page: Page) -> Result<Self> {
        let widest = if step.antialias { WIDEST } else { WIDEST_UNSMOOTHED };
        let size = page.room(widest);
        let mut player = Player::new(gl, (step.instance)(), Screen::new(gl, size, step.antialias)?);
        // The demo carries on from the moment in its picture.
        if let Some(picture) = page.probe("data-picture")? {
            let scale = size.width as f32 / picture.size.width as f32;
            player.time = picture.time;
            player.pointer = picture.pointer.map(|pointer| Vec2::from(pointer) * scale);
        }
        player.load()?;
        let mut session = Session::new(player, step.antialias);
        let panel = Panel::new(&page.controls, &mut session);
        Ok(Self { session, page, panel, fingers: Fingers::default(), widest })
    }

    /// Hands the viewer to the browser, which calls it from now on.
    pub fn start(self) {
        self.page.reveal();
        let (canvas, reset) = (self.page.canvas.clone(), self.panel.reset.clone());
        let shared = Shared(Rc::new(RefCell::new(self)));
        input::listen(&shared, &canvas);
        if let Some(reset) = reset {
            shared.on(&reset, "click", |viewer, _: &JsValue| viewer.session.reset_camera());
        }
        shared.animate();
    }

    fn redraw(&mut self) -> Result<()> {
        if !self.page.is_seen() {
            return Ok(());
        }
        let size = self.page.room(self.widest);
        self.session.resize(size)?;
        self.panel.read(&mut self.session)?;
        if self.session.wants_frame() {
            self.page.resize(size);
            self.session.present();
            self.session.player.gl.news().iter().for_each(|it| page::complain(it));
        }
        self.panel.show(&mut self.session);
        page::set(&self.page.canvas, "aria-busy", &self.session.wants_frame().to_string());
        Ok(())
    }
}

impl Shared {
    /// Has `answer` called for each event of one kind, for as long as the page is open.
    pub fn on<E: JsCast + 'static>(
        &self,
        target: &EventTarget,
        kind: &str,
        answer: fn(&mut Viewer, &E),
    ) {
        let shared = self.clone();
        let listener = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
            // After a panic, the viewer stays borrowed.
            if let Ok(mut viewer) = shared.0.try_borrow_mut() {
                answer(&mut viewer, event.unchecked_ref());
            }
        });
        let listener = listener.into_js_value();
        target
            .add_event_listener_with_callback(kind, listener.unchecked_ref())
            .expect("a function");
    }

    /// Redraws whenever the display does.
    fn animate(self) {
        let next = Closure::once_into_js(move || {
            let Ok(mut viewer) = self.0.try_borrow_mut() else { return };
            match viewer.redraw() {
                Ok(()) => self.clone().animate(),
                Err(error) => page::fail(&format!("{error:#}")),
            }
        });
        page::window().request_animation_frame(next.unchecked_ref()).expect("a function");
    }
}
