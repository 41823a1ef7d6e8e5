//! Draws the ground under a light map, with a sea round it and a dawn sky above.

use glkit::prelude::*;

use crate::{Ground, Sun, account, mesh};

/// A light map with more texels a side than this gets mipmaps, or it would sparkle.
const LARGEST_WITHOUT_MIPMAPS: usize = 1500;

pub struct Scenery {
    gl: Gl,
    land_program: Program,
    backdrop_program: Program,
    land: Mesh,
    backdrop: Mesh,
    light_map: Texture,
    texels: Vec<u8>,
    /// 1, unless the map is longer than the driver's largest texture.
    cells_a_texel: usize,
}

impl Scenery {
    pub fn new(gl: &Gl, ground: &Ground) -> Result<Self> {
        let largest = unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) } as usize;
        let cells_a_texel = ground.columns.max(ground.rows).div_ceil(largest);
        let side = |cells: usize| cells.div_ceil(cells_a_texel) as u32;
        let size = Size::new(side(ground.columns), side(ground.rows));
        let program = |vertex| Program::new(gl, vertex, shader!("terrain/scene", "dawn.frag"));
        Ok(Self {
            gl: gl.clone(),
            land_program: program(shader!("terrain/scene", "land.vert"))?,
            backdrop_program: program(shader!("terrain/scene", "backdrop.vert"))?,
            land: mesh::build(gl, ground),
            backdrop: Mesh::new(gl).attribute(0, &[[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]]),
            light_map: Texture::new(gl, Format::R8, size)?,
            texels: vec![0; size.area()],
            cells_a_texel,
        })
    }

    /// From off the south-west shore, or from straight above with north at the top.
    pub fn camera(ground: &Ground, overhead: bool) -> Camera {
        let peak = extent(ground).y;
        if overhead {
            let (height, target) = (12.0, Vec3::zeros());
            let fov = 2.0 * (1.0_f32 / height).atan().to_degrees();
            return Camera { eye: vec3(0.0, height, 0.0), target, fov, near: 0.5, far: 50.0 };
        }
        // A map that is taller than it is wide needs more room.
        let eye = vec3(-0.72, 0.6, 1.55) * peak.max(0.5) * 2.0;
        let target = vec3(0.0, 0.25 * peak, 0.0);
        Camera { eye, target, fov: 44.0, near: 0.03 * eye.norm(), far: 10.0 * eye.norm() }
    }

    /// `light` holds the share of the sun's light that each cell gets, from 0 to 1.
    #[track_caller]
    pub fn draw(&mut self, frame: &Frame, ground: &Ground, sun: &Sun, light: &[f32]) {
        if frame.replayed {
            return;
        }
        account::describe(frame, ground, sun, light);
        self.upload(ground, light);
        let gl = &self.gl;
        unsafe {
            gl.clear(glow::DEPTH_BUFFER_BIT);
            gl.enable(glow::DEPTH_TEST);
            gl.enable(glow::CULL_FACE);
            // The backdrop lies exactly on the far plane, where the depth was cleared to.
            gl.depth_func(glow::LEQUAL);
        }
        self.land_program.set("world_to_clip", frame.projection() * frame.view());
        self.backdrop_program.set("view", frame.view());
        self.backdrop_program.set("projection", frame.projection());
        let passes = [(&self.land_program, &self.land), (&self.backdrop_program, &self.backdrop)];
        for (index, (program, mesh)) in passes.into_iter().enumerate() {
            program.set("is_backdrop", index == 1);
            program.set("eye", frame.camera.eye);
            program.set("sun", sun.direction());
            program.set("extent", extent(ground));
            program.set("light_map", 0);
            mesh.draw(glow::TRIANGLES);
        }

        let [east, south] =
            ground.cell.map(|side| format!("{side:.*}", if side < 1.0 { 3 } else { 1 }));
        frame.note(format!("{} × {} cells of {east} × {south} m", ground.columns, ground.rows));
        frame.note(format!("Heights read in {}", ground.unit));
    }

    /// Leaves the light map bound to texture unit 0.
    fn upload(&mut self, ground: &Ground, light: &[f32]) {
        let size = self.light_map.size();
        // Adding 2²³ leaves a float's whole part in its lowest bits. Unlike `as`, that vectorises.
        let byte = |light: &f32| (light.clamp(0.0, 1.0) * 255.0 + 8_388_608.0).to_bits() as u8;
        let rows = light.chunks(ground.columns).step_by(self.cells_a_texel);
        for (texels, row) in self.texels.chunks_mut(size.width as usize).zip(rows) {
            let texels = texels.iter_mut();
            match self.cells_a_texel {
                1 => texels.zip(row).for_each(|(texel, light)| *texel = byte(light)),
                n => texels.zip(row.iter().step_by(n)).for_each(|(to, light)| *to = byte(light)),
            }
        }
        self.light_map.upload(size, &self.texels);

        let gl = &self.gl;
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.light_map.id()));
            if ground.columns.max(ground.rows) > LARGEST_WITHOUT_MIPMAPS {
                let filter = glow::LINEAR_MIPMAP_LINEAR as i32;
                gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, filter);
                gl.generate_mipmap(glow::TEXTURE_2D);
            }
        }
    }
}

/// The ground's size in the world, where its longer side is 2 units.
fn extent(ground: &Ground) -> Vec3 {
    let (east, south) =
        (ground.columns as f32 * ground.cell[0], ground.rows as f32 * ground.cell[1]);
    let extent = vec3(east, ground.highest - ground.lowest, south) * 2.0 / east.max(south);
    // A map of needles is drawn shorter than it is, so that the camera can still find its foot.
    vec3(extent.x, extent.y.min(4.0), extent.z)
}
