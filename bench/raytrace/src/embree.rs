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

/// `RTCRayHit` when `N` is 1, and `RTCRayHit16` when it is 16.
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
struct Valid([i32; 16]);

const COHERENT: u32 = 1 << 16;
const TRIANGLES_ONLY: u32 = 1 << 1;

type Single = unsafe extern "C" fn(Handle, *mut Rays<1>, *const Arguments);
type Packet = unsafe extern "C" fn(*const Valid, Handle, *mut Rays<16>, *const Arguments);

/// How rays are handed to Embree.
#[derive(Clone, Copy)]
pub enum Mode {
    Single,
    /// Sixteen at a time, marked as coherent.
    Packets,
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
                c"threads=1".as_ptr(),
            )
        };
        Some(embree)
    }

    unsafe fn get<F: Copy>(&self, name: &str) -> F {
        *unsafe { self.library.get(name.as_bytes()) }.expect("Embree 4 has this function")
    }

    /// Builds a scene of Embree's default quality.
    pub fn scene(&self, mesh: &Mesh) -> Scene<'_> {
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
            call("rtcCommitScene", handle);
            Scene {
                embree: self,
                handle,
                single: ["rtcIntersect1", "rtcOccluded1"].map(|name| self.get(name)),
                packet: ["rtcIntersect16", "rtcOccluded16"].map(|name| self.get(name)),
            }
        }
    }
}

pub struct Scene<'a> {
    embree: &'a Embree,
    handle: Handle,
    single: [Single; 2],
    packet: [Packet; 2],
}

impl Scene<'_> {
    /// How many of the rays hit something.
    pub fn hits(&self, mode: Mode, eye: Vec3, directions: &[Vec3]) -> usize {
        self.count(mode, Query::Intersect, f32::MAX, directions, |direction| (eye, direction))
    }

    /// How many of the points have something between them and the light.
    pub fn blocked(&self, mode: Mode, points: &[Vec3], light: Vec3) -> usize {
        self.count(mode, Query::Occluded, 1.0, points, |point| (point, light - point))
    }

    /// Both queries shorten a ray that meets something.
    fn count(
        &self,
        mode: Mode,
        query: Query,
        far: f32,
        inputs: &[Vec3],
        ray: impl Fn(Vec3) -> (Vec3, Vec3),
    ) -> usize {
        let arguments =
            |flags| Arguments { flags, features: TRIANGLES_ONLY, callbacks: [null_mut(); 3] };
        let single = |&input: &Vec3| {
            let mut rays = Rays::new(far, |_| ray(input));
            // SAFETY: the scene is committed, and the rays are laid out and aligned as it expects.
            unsafe { self.single[query as usize](self.handle, &mut rays, &arguments(0)) };
            usize::from(rays.far[0] < far)
        };
        let packet = |inputs: &[Vec3]| {
            let mut rays = match <&[Vec3; 16]>::try_from(inputs) {
                Ok(full) => Rays::new(far, |lane| ray(full[lane])),
                Err(_) => Rays::new(far, |lane| ray(inputs[lane.min(inputs.len() - 1)])),
            };
            let valid = Valid(std::array::from_fn(|lane| -i32::from(lane < inputs.len())));
            // SAFETY: as above.
            unsafe {
                self.packet[query as usize](&valid, self.handle, &mut rays, &arguments(COHERENT))
            };
            rays.far.iter().filter(|&&end| end < far).count()
        };
        match mode {
            Mode::Single => inputs.iter().map(single).sum(),
            Mode::Packets => inputs.chunks(16).map(packet).sum(),
        }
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
