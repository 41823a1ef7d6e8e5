//! The peer, run through `peer.py`.

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::Result;
use harness::{output, report_missing};
use heightmap::Heightmap;
use sunsweep::Sun;

pub struct Peer {
    python: OsString,
}

pub struct Answer {
    pub time: Duration,
    /// Zero in shadow.
    pub mask: Vec<u8>,
}

impl Peer {
    pub fn find() -> Option<Self> {
        let python = env::var_os("PYTHON").unwrap_or("python3".into());
        if output(Command::new(&python).args(["-c", "import insolation.insolf, numba"])).is_err() {
            report_missing("insolation", "pip install insolation numba scipy");
            return None;
        }
        Some(Self { python })
    }

    pub fn shade(&self, map: &Heightmap, suns: &[Sun], runs: usize) -> Result<Vec<Answer>> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("heights"), bytemuck::cast_slice(&map.heights))?;
        let times = output(
            Command::new(&self.python)
                .args(["-c", include_str!("../peer.py")])
                .arg(folder.path())
                .args([map.columns.to_string(), map.cell[0].to_string(), runs.to_string()])
                .args(suns.iter().map(|sun| format!("{},{}", sun.azimuth, sun.altitude))),
        )?;
        let answer = |(index, seconds): (usize, &str)| {
            let mask = fs::read(folder.path().join(format!("mask-{index}")))?;
            Ok(Answer { time: Duration::from_secs_f64(seconds.parse()?), mask })
        };
        times.lines().enumerate().map(answer).collect()
    }
}
