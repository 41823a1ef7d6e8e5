//! The judge in a web page. It is one module for the whole book: an exercise is data to it, and a
//! step is a function from probes to answers.

#![cfg(target_arch = "wasm32")]

use anyhow::{Context, Result, anyhow};
use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage};
use js_sys::{Function, Map, Uint8Array};
use judge::{Exam, Fault, Judge, Known, Signature, Symptom, Verdict};
use probe::{Answer, Capture, Probe, Report};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// An exercise, as the book's builder writes it down. Its pictures and captures are in `Files`.
#[derive(Deserialize)]
struct Paper {
    judge: Judge,
    probes: Vec<Probe>,
    /// Each known mistake's symptom file, message and signature.
    known: Vec<(String, String, Signature)>,
}

/// Bytes by their names within the step's folder.
struct Files(Map);

/// Runs the step afresh. It throws a string if the step gives up, as for a broken shader.
struct Program(Function);

#[wasm_bindgen(getter_with_clone)]
pub struct Outcome {
    /// The verdict, as JSON.
    pub words: String,
    /// The reader's frame, the expected one and their difference, if they differ.
    pub panels: Vec<Panel>,
}

#[derive(Clone)]
#[wasm_bindgen(getter_with_clone)]
pub struct Panel {
    pub caption: String,
    pub width: u32,
    /// Rows of RGBA.
    pub pixels: Vec<u8>,
}

#[wasm_bindgen]
pub fn examine(paper: &str, files: Map, program: Function) -> Result<Outcome, String> {
    let paper = serde_json::from_str(paper).map_err(|error| error.to_string())?;
    outcome(paper, &Files(files), &Program(program)).map_err(|error| format!("{error:#}"))
}

fn outcome(
    Paper { judge, probes, known }: Paper,
    files: &Files,
    program: &Program,
) -> Result<Outcome> {
    let expected = |probe: &Probe| {
        let frame = files.image(&format!("frames/{}.png", probe.name))?;
        Ok(Answer { frame, export: None, report: Report::default(), capture: None })
    };
    let exam =
        Exam { judge, expected: probes.iter().map(expected).collect::<Result<_>>()?, probes };
    let mut verdict =
        program.ask(&exam.probes)?.map_or_else(Verdict::Stopped, |it| exam.verdict(&it));

    let (mut hints, mut inspection) = (Vec::new(), None);
    if let Verdict::Wrong(findings) = &mut verdict {
        // A step that has never been blessed for it has no captures, and gets no diagnosis.
        let capture = |name| files.bytes(&format!("frames/{name}.capture")).ok();
        if let Some(right) = findings.unexplained_frame().and_then(capture) {
            let last = |probes: &[Probe]| {
                anyhow::Ok(program.ask(probes)?.ok().and_then(|mut it| it.pop()))
            };
            exam.explain(findings, &Capture::from_bytes(&right)?, last)?;
        }
        let known = known.into_iter().map(|(file, message, signature)| {
            Ok(Known { message, signature, symptom: Symptom(files.image(&file)?) })
        });
        findings.recognise(&known.collect::<Result<Vec<_>>>()?);
        (hints, inspection) = (findings.hints(), exam.where_to_look(findings));
    }

    let words = json!({
        "is_pass": verdict.is_pass(),
        "headline": verdict.headline(),
        "details": verdict.details(),
        "hints": hints,
        // A probe's numbers stay as Rust has written them.
        "inspection": inspection.map(|(probes, call)| (json!(probes).to_string(), call)),
    });
    let panel = |(caption, picture): (&str, RgbImage)| {
        let picture: RgbaImage = picture.convert();
        Panel { caption: caption.into(), width: picture.width(), pixels: picture.into_raw() }
    };
    let panels = verdict.worst_fault().into_iter().flat_map(Fault::panels).map(panel).collect();
    Ok(Outcome { words: words.to_string(), panels })
}

impl Files {
    fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        let bytes = self.0.get(&name.into()).dyn_into::<Uint8Array>().ok();
        Ok(bytes.with_context(|| format!("the book has no {name}"))?.to_vec())
    }

    fn image(&self, name: &str) -> Result<RgbaImage> {
        Ok(files::images::png(&self.bytes(name)?)?.0.into_rgba8())
    }
}

impl Program {
    /// The answers, or what the step would have printed in a terminal as it gave up.
    fn ask(&self, probes: &[Probe]) -> Result<Result<Vec<Answer>, String>> {
        match self.0.call1(&JsValue::NULL, &serde_json::to_string(probes)?.into()) {
            Ok(answers) => Answer::unpack(&Uint8Array::new(&answers).to_vec()).map(Ok),
            Err(thrown) => match thrown.as_string() {
                Some(error) => Ok(Err(format!("error: {error}"))),
                None => Err(anyhow!("{thrown:?}")),
            },
        }
    }
}
