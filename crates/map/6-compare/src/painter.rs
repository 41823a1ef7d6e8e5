//! The three techniques. They shade alike, so their pictures differ only in their shadows.

use glkit::prelude::*;

use crate::shadow_map::{self, ShadowMap};
use crate::{Params, penumbra};

/// Past this many pixels a side, a picture is smooth enough as it is.
const LONGEST_DOUBLED: u32 = 2048;

/// Everything that a technique's picture depends on.
#[derive(Clone, Copy, PartialEq)]
pub struct Shot {
    pub size: Size,
    pub camera: Camera,
    pub time: f32,
    pub light_radius: f32,
    resolution: u32,
    bias: f32,
    blur: f32,
    taps: u32,
}

impl Shot {
    pub fn new(frame: &Frame, params: &Params) -> Self {
        let Params { light_radius, resolution, bias, blur, taps, antialias, .. } = *params;
        let Frame { size, camera, time, .. } = *frame;
        let light_radius = light_radius.max(0.0);
        let doubled = antialias && size.width.max(size.height) <= LONGEST_DOUBLED;
        let shot = Self { size, camera, time, light_radius, resolution, bias, blur, taps };
        shot.scaled(if doubled { 2.0 } else { 1.0 })
    }

    /// The same shot, with `factor` times the pixels each way.
    pub fn scaled(self, factor: f32) -> Self {
        let scale = |side: u32| (side as f32 * factor).ceil() as u32;
        Self { size: Size::new(scale(self.size.width), scale(self.size.height)), ..self }
    }

    pub fn light(&self) -> Vec3 {
        scene::light_position(self.time)
    }

    fn camera_matrix(&self) -> Mat4 {
        self.camera.projection(self.size.aspect()) * self.camera.view()
    }

    /// Sends drawing to `target`, and clears it to `colour`.
    fn begin(&self, gl: &Gl, target: &Framebuffer, colour: Vec3) {
        let (width, height) = self.size.signed();
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(target.id()));
            gl.viewport(0, 0, width, height);
            gl.clear_color(colour.x, colour.y, colour.z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
    }
}

pub struct Painter {
    pub stage: scene::Stage,
    shadow_map: ShadowMap,
    /// Step 5's program, which asks the shadow map how much light there is.
    mapped: Program,
    /// The same shading, with the answer for each pixel read from `mask`.
    masked: Program,
    mask: Texture,
    mask_target: Framebuffer,
    /// Draws into the mask.
    flat: Program,
}

impl Painter {
    pub fn new(gl: &Gl, stage: scene::Stage) -> Result<Self> {
        let program = |fragment| Program::new(gl, shader!("map/0-scene", "lit.vert"), fragment);
        let mask = Texture::new(gl, Format::R8, (1, 1))?;
        Ok(Self {
            stage,
            shadow_map: ShadowMap::new(gl, 1)?,
            mapped: program(shader!("map/5-soft", "lit.frag"))?,
            masked: program(shader!("map/6-compare", "masked.frag"))?,
            flat: program(shader!("map/6-compare", "flat.frag"))?,
            mask_target: Framebuffer::new(gl, Some(&mask), None)?,
            mask,
        })
    }

    /// Flattens the objects onto the floor, as the `planar` worksheet does.
    pub fn projection(&mut self, gl: &Gl, shot: &Shot, target: &Framebuffer) {
        let light = shot.light();
        #[rustfmt::skip]
        let onto_floor = Mat4::new(
            light.y, -light.x, 0.0,     0.0,
            0.0,     0.0,      0.0,     0.0,
            0.0,     -light.z, light.y, 0.0,
            0.0,     -1.0,     0.0,     light.y,
        );
        // Shadows go into the mask as 0, and then the objects, which receive none, as 1.
        self.mask.resize(shot.size);
        shot.begin(gl, &self.mask_target, Vec3::repeat(1.0));
        for (visibility, matrix) in [(0.0, onto_floor), (1.0, Mat4::identity())] {
            self.flat.set("visibility", visibility);
            self.flat.set("camera_matrix", shot.camera_matrix() * matrix);
            self.stage.draw_objects(&self.flat, shot.time);
        }
        self.shade_by_mask(gl, shot, target);
    }

    /// Draws as step 5 does.
    pub fn map(&mut self, gl: &Gl, shot: &Shot, target: &Framebuffer) {
        unsafe { gl.enable(glow::DEPTH_TEST) };
        self.shadow_map.draw(gl, &self.stage, shot.time, shot.resolution);
        // A filter of no width would make the same comparison at every tap.
        let filters = shot.light_radius > 0.0 || shot.blur > 0.0;
        self.mapped.set("light_matrix", shadow_map::light_matrix(shot.light()));
        self.mapped.set("shadow_map", 0);
        self.mapped.set("bias", shot.bias);
        self.mapped.set("blur", shot.blur);
        self.mapped.set("taps", if filters { shot.taps } else { 1 });
        self.mapped.set("spread", penumbra::spread(shot.light_radius));
        self.shade(gl, shot, &self.mapped, target);
    }

    /// Shades with what the shadow rays found.
    pub fn rays(&mut self, gl: &Gl, shot: &Shot, mask: &[u8], target: &Framebuffer) {
        self.mask.upload(shot.size, mask);
        self.shade_by_mask(gl, shot, target);
    }

    fn shade_by_mask(&self, gl: &Gl, shot: &Shot, target: &Framebuffer) {
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.mask.id()));
        }
        self.masked.set("mask", 0);
        self.shade(gl, shot, &self.masked, target);
    }

    fn shade(&self, gl: &Gl, shot: &Shot, program: &Program, target: &Framebuffer) {
        unsafe { gl.enable(glow::DEPTH_TEST) };
        shot.begin(gl, target, scene::SKY);
        program.set("camera_matrix", shot.camera_matrix());
        program.set("eye", shot.camera.eye);
        program.set("light", shot.light());
        program.set("sky", scene::SKY);
        self.stage.draw(program, shot.time);
    }
}
