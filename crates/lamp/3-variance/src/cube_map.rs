//! How far the light can see in every direction.

use glkit::prelude::*;
use glow::{COLOR_ATTACHMENT0, FRAMEBUFFER, TEXTURE_CUBE_MAP};

/// Each face, the way that it looks, and the way that is up in it.
const FACES: [(u32, [f32; 3], [f32; 3]); 6] = [
    (glow::TEXTURE_CUBE_MAP_POSITIVE_X, [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]),
    (glow::TEXTURE_CUBE_MAP_NEGATIVE_X, [-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]),
    (glow::TEXTURE_CUBE_MAP_POSITIVE_Y, [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]),
    (glow::TEXTURE_CUBE_MAP_NEGATIVE_Y, [0.0, -1.0, 0.0], [0.0, 0.0, -1.0]),
    (glow::TEXTURE_CUBE_MAP_POSITIVE_Z, [0.0, 0.0, 1.0], [0.0, -1.0, 0.0]),
    (glow::TEXTURE_CUBE_MAP_NEGATIVE_Z, [0.0, 0.0, -1.0], [0.0, -1.0, 0.0]),
];

pub struct CubeMap {
    gl: Gl,
    program: Program,
    texture: glow::Texture,
    /// Keeps the nearest surface. Nothing reads it afterwards, so one serves all six faces.
    depth: Texture,
    framebuffer: Framebuffer,
}

impl CubeMap {
    pub fn new(gl: &Gl) -> Result<Self> {
        let vertex_shader = shader!("stage", "lit.vert");
        let program = Program::new(gl, vertex_shader, shader!("lamp/3-variance", "distance.frag"))?;
        let depth = Texture::new(gl, Format::Depth24, (1, 1))?;
        let framebuffer = Framebuffer::new(gl, None, Some(&depth))?;
        unsafe {
            let texture = gl.create_texture()?;
            gl.bind_texture(TEXTURE_CUBE_MAP, Some(texture));
            let set = |name, value: u32| gl.tex_parameter_i32(TEXTURE_CUBE_MAP, name, value as i32);
            set(glow::TEXTURE_MIN_FILTER, glow::LINEAR_MIPMAP_LINEAR);
            set(glow::TEXTURE_MAG_FILTER, glow::LINEAR);
            // Blend across the cube's edges too. WebGL always does, and has no such switch.
            if !gl.version().is_embedded {
                gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
            }
            Ok(Self { gl: gl.clone(), program, texture, depth, framebuffer })
        }
    }

    /// Binds the map on texture unit 0, and sees that each face has `side` × `side` texels.
    pub fn resize(&mut self, side: u32) {
        let gl = &self.gl;
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(TEXTURE_CUBE_MAP, Some(self.texture));
            if self.depth.size().width != side {
                self.depth.resize((side, side));
                let (side, stored, given) = (side as i32, glow::RG32F as i32, glow::RG);
                for (face, ..) in FACES {
                    let nothing = glow::PixelUnpackData::Slice(None);
                    gl.tex_image_2d(face, 0, stored, side, side, 0, given, glow::FLOAT, nothing);
                }
            }
        }
    }

    /// Fills it with distances from `light`, as shares of `far`, and their squares.
    pub fn draw(&self, stage: &scene::Stage, frame: &Frame, light: Vec3, far: f32) {
        let (gl, (width, height)) = (&self.gl, self.depth.size().signed());
        // Six square views, each a right angle wide, meet exactly.
        let projection = glm::perspective(1.0, 90f32.to_radians(), far / 10_000.0, far);
        self.program.set("light", light);
        self.program.set("far", far);
        unsafe {
            gl.bind_framebuffer(FRAMEBUFFER, Some(self.framebuffer.id()));
            gl.draw_buffers(&[COLOR_ATTACHMENT0]);
            gl.viewport(0, 0, width, height);
            // Where there is nothing, the light sees as far as it can.
            gl.clear_color(1.0, 1.0, 1.0, 1.0);
            for (face, forward, up) in FACES {
                gl.framebuffer_texture_2d(
                    FRAMEBUFFER,
                    COLOR_ATTACHMENT0,
                    face,
                    Some(self.texture),
                    0,
                );
                gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
                let turn = glm::look_at(&Vec3::zeros(), &forward.into(), &up.into());
                stage.draw(&self.program, projection * turn * glm::translation(&-light), frame);
            }
            gl.generate_mipmap(TEXTURE_CUBE_MAP);
        }
    }
}

impl Drop for CubeMap {
    fn drop(&mut self) {
        unsafe { self.gl.delete_texture(self.texture) }
    }
}
