//! OpenGL from nothing, step 7: drawn into a texture first, the shadow can be made soft.

#[path = "../../1-shaders/src/program.rs"]
mod program;
mod shape;
mod target;
#[path = "../../6-texture/src/texture.rs"]
mod texture;

use glkit::prelude::*;
use shape::Shape;
use target::Target;

params! {}

const FOX: Vec3 = Vec3::new(-0.55, 0.75, 0.1);
/// Just in front of the back wall.
const SHADOW: Vec3 = Vec3::new(0.35, 1.35, -0.98);

/// The model matrix of a leaping fox. It acts from right to left: scale, tilt, move.
fn leap(centre: Vec3, size: f32, time: f32) -> Mat4 {
    let (rise, tilt) = (0.1 * (2.0 * time).sin(), 0.15 * (2.0 * time).cos());
    glm::translation(&(centre + vec3(0.0, rise, 0.0)))
        * glm::rotation(tilt, &Vec3::z())
        * glm::scaling(&Vec3::repeat(size))
}

struct Basics {
    paper: glow::Program,
    fox: Shape,
    theatre: Shape,
    painted: glow::Program,
    backdrop: Shape,
    panorama: glow::Texture,
    silhouette: Target,
    gl: Gl,
}

impl Lesson for Basics {
    type Params = Params;

    fn new(gl: &Gl, _params: &Params) -> Result<Self> {
        let paper_vertex = shader!("basics/5-space", "paper.vert");
        let paper_fragment = shader!("basics/4-uniforms", "paper.frag");
        let backdrop_vertex = shader!("basics/6-texture", "backdrop.vert");
        let backdrop_fragment = shader!("basics/7-framebuffer", "backdrop.frag");
        Ok(Self {
            paper: program::link(gl, paper_vertex, paper_fragment)?,
            fox: Shape::new(gl, &scene::fox())?,
            theatre: Shape::new(gl, &scene::theatre())?,
            painted: program::link(gl, backdrop_vertex, backdrop_fragment)?,
            backdrop: Shape::new(gl, &scene::backdrop())?,
            panorama: texture::from_image(gl, &scene::panorama()?)?,
            silhouette: Target::new(gl)?,
            gl: gl.clone(),
        })
    }

    fn camera(&self, _params: &Params) -> Option<Camera> {
        Some(scene::CAMERA)
    }

    fn draw(&mut self, gl: &Gl, frame: &Frame, _params: &Params) {
        self.draw_silhouette(gl, frame.time);

        let (width, height) = frame.size.signed();
        unsafe {
            // Back to the screen. The first pass changed two things, so two are put back.
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            gl.viewport(0, 0, width, height);
            gl.clear_color(0.06, 0.05, 0.1, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.enable(glow::DEPTH_TEST);
            // The walls face inwards, so a wall that is in the way shows its back, and is dropped.
            gl.enable(glow::CULL_FACE);
        }
        let view = glm::look_at(&frame.camera.eye, &frame.camera.target, &Vec3::y());
        let projection = glm::perspective(frame.size.aspect(), 32_f32.to_radians(), 0.5, 100.0);

        use_with_camera(gl, self.paper, view, projection);
        self.draw_paper(gl, &self.theatre, Mat4::identity(), 0.0);
        self.draw_paper(gl, &self.fox, leap(FOX, 0.75, frame.time), 0.0);

        use_with_camera(gl, self.painted, view, projection);
        self.draw_backdrop(gl, frame.time);
    }
}

impl Basics {
    fn draw_silhouette(&self, gl: &Gl, time: f32) {
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.silhouette.framebuffer));
            // The viewport does not follow the framebuffer. It says which pixels clip space covers.
            gl.viewport(0, 0, target::WIDTH, target::HEIGHT);
            gl.clear_color(1.0, 1.0, 1.0, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
        }
        // A view with no perspective, whose edges are the backdrop's.
        let projection = glm::ortho(-2.0, 2.0, 0.0, 2.5, 0.0, 2.0);
        use_with_camera(gl, self.paper, Mat4::identity(), projection);
        self.draw_paper(gl, &self.fox, leap(SHADOW, 1.0, time), 1.0);
    }

    fn draw_paper(&self, gl: &Gl, shape: &Shape, model: Mat4, darkness: f32) {
        unsafe {
            let location = |name| gl.get_uniform_location(self.paper, name);
            gl.uniform_matrix_4_f32_slice(location("model").as_ref(), false, model.as_slice());
            gl.uniform_1_f32(location("darkness").as_ref(), darkness);
        }
        shape.draw(gl);
    }

    fn draw_backdrop(&self, gl: &Gl, time: f32) {
        unsafe {
            let location = |name| gl.get_uniform_location(self.painted, name);
            gl.uniform_1_f32(location("scroll").as_ref(), 0.04 * time);
            // A sampler holds the number of a texture unit, and the unit holds the texture.
            gl.uniform_1_i32(location("panorama").as_ref(), 0);
            gl.active_texture(glow::TEXTURE0);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.panorama));
            gl.uniform_1_i32(location("silhouette").as_ref(), 1);
            gl.active_texture(glow::TEXTURE1);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.silhouette.texture));
        }
        self.backdrop.draw(gl);
    }
}

/// A GL object's name is only a number, and dropping a number frees nothing.
impl Drop for Basics {
    fn drop(&mut self) {
        let gl = &self.gl;
        for shape in [&self.fox, &self.theatre, &self.backdrop] {
            shape.delete(gl);
        }
        self.silhouette.delete(gl);
        unsafe {
            gl.delete_texture(self.panorama);
            gl.delete_program(self.paper);
            gl.delete_program(self.painted);
        }
    }
}

fn use_with_camera(gl: &Gl, program: glow::Program, view: Mat4, projection: Mat4) {
    // A uniform call names no program: it acts on the one that is in use.
    unsafe {
        gl.use_program(Some(program));
        for (name, matrix) in [("view", view), ("projection", projection)] {
            let location = gl.get_uniform_location(program, name);
            // glm keeps a matrix column by column, as GL does, so it is not to be transposed.
            gl.uniform_matrix_4_f32_slice(location.as_ref(), false, matrix.as_slice());
        }
    }
}

fn main() -> ExitCode {
    glkit::run::<Basics>()
}
