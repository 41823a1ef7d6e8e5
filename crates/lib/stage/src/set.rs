//! All the scene's meshes, at one *level of detail*.

use std::cell::OnceCell;

use glkit::prelude::*;
use scenes::{Lamp, Model};

use crate::caster::MovingCaster;
use crate::part::{Part, is_large};
use crate::surface::simplified;

pub struct Set {
    pub parts: Vec<Part>,
    gl: Gl,
    models: Vec<Model>,
    caster: OnceCell<MovingCaster>,
}

impl Set {
    pub fn new(gl: &Gl, models: Vec<Model>) -> Self {
        Self { parts: Part::all(gl, &models), gl: gl.clone(), models, caster: OnceCell::new() }
    }

    /// The same with its large meshes simplified, unless it has none.
    pub fn simplified(&self, error: f32) -> Option<Self> {
        let rough = |model: &Model| Model {
            mesh: if is_large(model) { simplified(&model.mesh, error) } else { model.mesh.clone() },
            ..*model
        };
        let set = || Self::new(&self.gl, self.models.iter().map(rough).collect());
        self.models.iter().any(is_large).then(set)
    }

    pub fn caster(&self, lamps: &[Lamp]) -> &MovingCaster {
        self.caster.get_or_init(|| MovingCaster::of(&self.models, lamps))
    }
}
