//! A draw's vertices, on their way into the vertex shader and out of it.

use glow::*;
use probe::capture::{Area, Attribute, Vertices};

use super::tools::{FETCHED_LOCATIONS, Tools, from_the_top};
use crate::Size;
use crate::gl::watched::DrawCall;
use crate::gl::{active, names};

/// A draw of more vertices than this is not captured.
const MOST_VERTICES: usize = 1 << 24;
/// Vertices that a frame has computed may be the exercise, so this many of their corners are kept.
const MOST_COMPUTED_CORNERS: usize = 60_000;

pub struct Geometry {
    call: DrawCall,
    /// The run of vertices that the draw picks from. Each instance has a run of its own below.
    first: u32,
    count: u32,
    /// Each primitive's corners in turn, as places among those.
    corners: Vec<u32>,
    corners_each: usize,
    attributes: Vec<Attribute>,
    /// Empty, if the program does not tell. Otherwise the tools' buffer holds these too.
    clip: Vec<[f32; 4]>,
}

impl Geometry {
    /// Changes the program in use, and the switches.
    pub fn of(
        gl: &Context,
        tools: &Tools,
        call: DrawCall,
        program: Program,
        tells: bool,
    ) -> Option<Self> {
        let instances = call.instances as usize;
        let drawn =
            (call.count as usize * instances <= MOST_VERTICES).then(|| call.vertices(gl))?;
        let first = drawn.iter().copied().min().unwrap_or(0);
        let count = drawn.iter().max().map_or(0, |last| (last - first).saturating_add(1));
        (count as usize * instances <= MOST_VERTICES).then_some(())?;

        let (corners_each, corners) = assemble(call.mode, &drawn);
        let of_instance = |it: u32| corners.iter().map(move |corner| it * count + corner - first);
        let corners = (0..instances as u32).flat_map(of_instance).collect();
        let (attributes, clip) = (Vec::new(), Vec::new());
        let mut geometry = Self { call, first, count, corners, corners_each, attributes, clip };

        for active::Attribute { name, location, width } in active::attributes(gl, program) {
            if location < FETCHED_LOCATIONS {
                tools.fetch.bind(gl, location as f32);
                let values = geometry.feed_back(gl, tools);
                geometry.attributes.push(Attribute { name, location, width, values });
            }
        }
        unsafe { gl.use_program(Some(program)) };
        if tells {
            geometry.clip = geometry.feed_back(gl, tools);
        }
        Some(geometry)
    }

    /// `gl_Position` of each vertex, by the program in use. WebGL feeds back no indexed draw, so
    /// they are drawn as points.
    fn feed_back(&self, gl: &Context, tools: &Tools) -> Vec<[f32; 4]> {
        let mut values = vec![[0.0; 4]; self.count as usize * self.call.instances as usize];
        let bytes = bytemuck::cast_slice_mut(&mut values);
        let (start, count) = (self.first as i32, self.count as i32);
        if !bytes.is_empty() {
            unsafe {
                gl.bind_buffer_base(TRANSFORM_FEEDBACK_BUFFER, 0, Some(tools.feedback));
                gl.buffer_data_size(TRANSFORM_FEEDBACK_BUFFER, bytes.len() as i32, DYNAMIC_COPY);
                gl.enable(RASTERIZER_DISCARD);
                gl.begin_transform_feedback(POINTS);
                DrawCall { mode: POINTS, start, count, index_type: None, ..self.call }.issue(gl);
                gl.end_transform_feedback();
                gl.disable(RASTERIZER_DISCARD);
                gl.get_buffer_sub_data(TRANSFORM_FEEDBACK_BUFFER, 0, bytes);
                gl.bind_buffer_base(TRANSFORM_FEEDBACK_BUFFER, 0, None);
            }
        }
        values
    }

    /// Binds the positions that were fed back, and gives the call that draws them.
    pub fn bind_positions(&self, gl: &Context, tools: &Tools) -> DrawCall {
        unsafe {
            gl.bind_vertex_array(Some(tools.fed_back));
            let indices = bytemuck::cast_slice(&self.corners);
            gl.buffer_data_u8_slice(ELEMENT_ARRAY_BUFFER, indices, DYNAMIC_DRAW);
        }
        let (mode, count) = ([POINTS, LINES, TRIANGLES][self.corners_each - 1], self.corners.len());
        DrawCall {
            mode,
            start: 0,
            count: count as i32,
            index_type: Some(UNSIGNED_INT),
            instances: 1,
        }
    }

    /// The pixels that it may cover; none, if the program does not tell.
    pub fn bounds(&self, viewport: [i32; 4], of: Size) -> Option<Area> {
        if self.clip.is_empty() {
            return self.corners.is_empty().then(Area::default);
        }
        let (mut low, mut high) = ([f32::MAX; 2], [f32::MIN; 2]);
        for &[x, y, _, w] in &self.clip {
            // A primitive that reaches behind the eye may cover anything.
            let reach = if w > 0.0 { [[x / w, y / w]; 2] } else { [[-1.0; 2], [1.0; 2]] };
            low = [low[0].min(reach[0][0]), low[1].min(reach[0][1])];
            high = [high[0].max(reach[1][0]), high[1].max(reach[1][1])];
        }
        let pixel = |place: [f32; 2], axis: usize, margin: f32| {
            let share = (place[axis].clamp(-1.0, 1.0) + 1.0) / 2.0;
            viewport[axis] as f32 + share * viewport[axis + 2] as f32 + margin
        };
        let edges =
            [pixel(low, 0, -1.0), pixel(low, 1, -1.0), pixel(high, 0, 2.0), pixel(high, 1, 2.0)];
        Some(from_the_top(edges, of))
    }

    pub fn into_vertices(self, computed: bool) -> Vertices {
        let (each, primitives) = (self.corners_each, self.corners.len() / self.corners_each);
        let kept: Vec<u32> = match computed && self.corners.len() <= MOST_COMPUTED_CORNERS {
            true => self.corners,
            false => {
                let corners = |primitive: usize| &self.corners[primitive * each..][..each];
                Vertices::sample(primitives).flat_map(corners).copied().collect()
            }
        };
        let pick = |values: &[[f32; 4]]| {
            kept.iter().filter_map(|&corner| values.get(corner as usize).copied()).collect()
        };
        let attribute = |it: Attribute| Attribute { values: pick(&it.values), ..it };
        Vertices {
            mode: names::mode(self.call.mode).into(),
            corners: each,
            primitives,
            computed,
            indices: kept.iter().map(|corner| self.first + corner % self.count).collect(),
            clip: pick(&self.clip),
            attributes: self.attributes.into_iter().map(attribute).collect(),
        }
    }
}

/// How many corners a primitive has, and each one's in turn, wound as GL winds them.
fn assemble(mode: u32, drawn: &[u32]) -> (usize, Vec<u32>) {
    let whole = |each: usize| (each, drawn[..drawn.len() / each * each].to_vec());
    let lines = drawn.windows(2).flatten();
    let triangles = |corners: &dyn Fn(usize) -> [usize; 3]| {
        (3, (2..drawn.len()).flat_map(corners).map(|corner| drawn[corner]).collect())
    };
    match mode {
        POINTS => whole(1),
        LINES => whole(2),
        LINE_STRIP => (2, lines.copied().collect()),
        LINE_LOOP => (2, lines.chain(drawn.last()).chain(drawn.first()).copied().collect()),
        TRIANGLE_STRIP => triangles(&|last| [last - 2 + last % 2, last - 1 - last % 2, last]),
        TRIANGLE_FAN => triangles(&|last| [0, last - 1, last]),
        _ => whole(3),
    }
}
