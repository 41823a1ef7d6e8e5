//! Just enough of Embree 4's C interface, loaded at run time so that it need not be installed.

use std::env;
use std::ffi::{c_char, c_void};
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::ptr::{self, null_mut};

use libloading::{Library, library_filename};
use meshes::Mesh;
use nalgebra_glm::Vec3;

type Handle = *mut c_void;

/// `RTCRayHit` when `N` is 1, and `RTCRayHit4`, `8` or `16` when it is more.
#[repr(C, align(64))]
struct Rays<const N: usize> {
    origin: [[f32; N]; 3],
    near: [f32; N],
    direction: [[f32; N]; 3],
    time: [f32; N],
    far: [f32; N],
    mask: [u32; N],
    id_and_flags: [[u32; N]; 2],
    normal_and_uv: [[f32; N]; 5],
    primitive: [u32; N],
    geometry: [u32; N],
    instance: [[u32; N]; 2],
}

impl<const N: usize> Rays<N> {
    fn new(far: f32, ray: impl Fn(usize) -> (Vec3, Vec3)) -> Self {
        let mut rays = Self {
            origin: [[0.0; N]; 3],
            near: [0.0; N],
            direction: [[0.0; N]; 3],
            time: [0.0; N],
            far: [far; N],
            mask: [u32::MAX; N],
            id_and_flags: [[0; N]; 2],
            normal_and_uv: [[0.0; N]; 5],
            primitive: [u32::MAX; N],
            geometry: [u32::MAX; N],
            instance: [[u32::MAX; N]; 2],
        };
        for lane in 0..N {
            let (origin, direction) = ray(lane);
            for axis in 0..3 {
                rays.origin[axis][lane] = origin[axis];
                rays.direction[axis][lane] = direction[axis];
            }
        }
        rays
    }
}

/// `RTCIntersectArguments`, and `RTCOccludedArguments` too.
#[repr(C)]
struct Arguments {
    flags: u32,
    features: u32,
    callbacks: [Handle; 3],
}

/// Which lanes of a packet hold rays.
#[repr(C, align(64))]
struct Valid<const N: usize>([i32; N]);

const COHERENT: u32 = 1 << 16;
const TRIANGLES_ONLY: u32 = 1 << 1;

type Single = unsafe extern "C" fn(Handle, *mut c_void, *const Arguments);
type Packet = unsafe extern "C" fn(*const i32, Handle, *mut c_void, *const Arguments);

/// How many rays can be handed to Embree at once. Which is best depends on the processor.
pub const WIDTHS: [usize; 4] = [1, 4, 8, 16];

/// `RTCBuildQuality`.
#[derive(Clone, Copy, Debug)]
pub enum Quality {
    Medium = 1,
    High = 2,
}

/// The two things that Embree can be asked, as indices into [`Scene`]'s functions.
#[derive(Clone, Copy)]
enum Query {
    Intersect,
    Occluded,
}

pub struct Embree {
    /// Never unloaded, since its pool of threads outlives the device.
    library: ManuallyDrop<Library>,
    device: Handle,
}

impl Embree {
    /// Looks under `EMBREE_DIR`, then under `CONDA_PREFIX`, then where the system keeps libraries.
    pub fn find() -> Option<Self> {
        let name = library_filename("embree4");
        let prefixes = ["EMBREE_DIR", "CONDA_PREFIX"].into_iter().filter_map(env::var_os);
        let folders = prefixes.flat_map(|prefix| {
            ["lib", "bin", "Library/bin"].map(|sub| PathBuf::from(&prefix).join(sub))
        });
        let mut paths = folders.map(|folder| folder.join(&name)).chain([name.clone().into()]);
        // SAFETY: loading Embree runs only its own initialisers.
        let library = paths.find_map(|path| unsafe { Library::new(path) }.ok())?;
        let mut embree = Self { library: ManuallyDrop::new(library), device: null_mut() };
        // SAFETY: here and below, the signatures are those of Embree 4's headers.
        embree.device = unsafe {
            embree.get::<unsafe extern "C" fn(*const c_char) -> Handle>("rtcNewDevice")(
                c"threads=1,frequency_level=simd512".as_ptr(),
            )
        };
        Some(embree)
    }

    unsafe fn get<F: Copy>(&self, name: &str) -> F {
        *unsafe { self.library.get(name.as_bytes()) }.expect("Embree 4 has this function")
    }

    pub fn scene(&self, mesh: &Mesh, quality: Quality) -> Scene<'_> {
        type NewBuffer = unsafe extern "C" fn(Handle, u32, u32, u32, usize, usize) -> Handle;
        const INDICES: (u32, u32) = (0, 0x5003);
        const VERTICES: (u32, u32) = (1, 0x9003);
        // SAFETY: each buffer is made with room for the `count` triples that are copied into it.
        unsafe {
            let call = |name, handle| self.get::<unsafe extern "C" fn(Handle)>(name)(handle);
            let handle =
                self.get::<unsafe extern "C" fn(Handle) -> Handle>("rtcNewScene")(self.device);
            let geometry = self
                .get::<unsafe extern "C" fn(Handle, u32) -> Handle>("rtcNewGeometry")(
                self.device,
                0,
            );
            let fill = |(kind, format), triples: *const [u32; 3], count| {
                let new_buffer = self.get::<NewBuffer>("rtcSetNewGeometryBuffer");
                ptr::copy(triples, new_buffer(geometry, kind, 0, format, 12, count).cast(), count);
            };
            fill(VERTICES, mesh.positions.as_ptr().cast(), mesh.positions.len());
            fill(INDICES, mesh.triangles.as_ptr(), mesh.triangles.len());
            call("rtcCommitGeometry", geometry);
            self.get::<unsafe extern "C" fn(Handle, Handle) -> u32>("rtcAttachGeometry")(
                handle, geometry,
            );
            call("rtcReleaseGeometry", geometry);
            self.get::<unsafe extern "C" fn(Handle, u32)>("rtcSetSceneBuildQuality")(
                handle,
                quality as u32,
            );
            call("rtcCommitScene", handle);
            Scene {
                embree: self,
                handle,
                single: ["rtcIntersect1", "rtcOccluded1"].map(|name| self.get(name)),
                packets: [4, 8, 16].map(|width| {
                    ["rtcIntersect", "rtcOccluded"].map(|name| self.get(&format!("{name}{width}")))
                }),
            }
        }
    }
}

pub struct Scene<'a> {
    embree: &'a Embree,
    handle: Handle,
    single: [Single; 2],
    /// Of 4, 8 and 16 rays.
    packets: [[Packet; 2]; 3],
}

impl Scene<'_> {
    /// How many of the rays hit something. `width` is one of [`WIDTHS`].
    pub fn hits(&self, width: usize, eye: Vec3, directions: &[Vec3]) -> usize {
        self.count(width, Query::Intersect, directions, |direction| (eye, direction))
    }

    /// How many of the points have something between them and the light.
    pub fn blocked(&self, width: usize, points: &[Vec3], light: Vec3) -> usize {
        self.count(width, Query::Occluded, points, |point| (point, light - point))
    }

    fn count(
        &self,
        width: usize,
        query: Query,
        inputs: &[Vec3],
        ray: impl Fn(Vec3) -> (Vec3, Vec3),
    ) -> usize {
        match width {
            1 => self.count_by::<1>(query, inputs, ray),
            4 => self.count_by::<4>(query, inputs, ray),
            8 => self.count_by::<8>(query, inputs, ray),
            _ => self.count_by::<16>(query, inputs, ray),
        }
    }

    /// Both queries shorten a ray that meets something.
    fn count_by<const N: usize>(
        &self,
        query: Query,
        inputs: &[Vec3],
        ray: impl Fn(Vec3) -> (Vec3, Vec3),
    ) -> usize {
        let far = match query {
            Query::Intersect => f32::MAX,
            Query::Occluded => 1.0,
        };
        let flags = if N == 1 { 0 } else { COHERENT };
        let arguments = Arguments { flags, features: TRIANGLES_ONLY, callbacks: [null_mut(); 3] };
        let count = |inputs: &[Vec3]| {
            let mut rays = match <&[Vec3; N]>::try_from(inputs) {
                Ok(full) => Rays::<N>::new(far, |lane| ray(full[lane])),
                Err(_) => Rays::new(far, |lane| ray(inputs[lane.min(inputs.len() - 1)])),
            };
            let valid = Valid::<N>(std::array::from_fn(|lane| -i32::from(lane < inputs.len())));
            let (query, pointer) = (query as usize, (&raw mut rays).cast());
            // SAFETY: the scene is committed, and the rays are laid out and aligned as it expects.
            unsafe {
                match N {
                    1 => self.single[query](self.handle, pointer, &arguments),
                    _ => self.packets[N / 8][query](
                        valid.0.as_ptr(),
                        self.handle,
                        pointer,
                        &arguments,
                    ),
                }
            }
            rays.far.iter().filter(|&&end| end < far).count()
        };
        inputs.chunks(N).map(count).sum()
    }
}

impl Drop for Scene<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and is not used again.
        unsafe { self.embree.get::<unsafe extern "C" fn(Handle)>("rtcReleaseScene")(self.handle) }
    }
}

impl Drop for Embree {
    fn drop(&mut self) {
        // SAFETY: every scene borrows `self`, so none is left.
        unsafe { self.get::<unsafe extern "C" fn(Handle)>("rtcReleaseDevice")(self.device) }
    }
}
