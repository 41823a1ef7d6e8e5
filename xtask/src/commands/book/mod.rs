//! The course as a web site: mdBook, over pages made from the folders, with every step compiled
//! to WebAssembly.

mod contents;
mod demos;
mod download;
mod editor;
mod html;
mod lesson;
mod links;
mod markdown;
mod mathematics;
mod scripts;
mod search;
mod site;
#[cfg(test)]
mod tests;
mod tools;

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::course::{Course, Step};
use crate::{process, scratch};
use site::Site;
use tools::Tools;

#[derive(clap::Args)]
pub struct Arguments {
    /// Show the site on localhost, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// The port to serve on
    #[arg(long, default_value_t = 3000, requires = "serve")]
    port: u16,
    /// Make only these steps or worksheets live; with no names, none [default: all]
    #[arg(long, num_args = 0.., value_name = "STEP")]
    demos: Option<Vec<String>>,
}

pub fn run(course: &Course, arguments: Arguments) -> Result<()> {
    let live = live_steps(course, arguments.demos.as_deref())?;
    let tools = Tools::find(course, !live.is_empty())?;

    // Two builds would write the same files, so the second waits.
    let folder = scratch::folder("book")?;
    let turn = scratch::Shelf::open(folder.clone())?;
    // The pages come first, as a slip in one should not wait for the compiler.
    let site = Site::begin(course, folder.join("source"))?;
    contents::write(&site, &live)?;
    site.add_theme(&tools.typesetter)?;
    download::write(&site)?;
    demos::build(&site, &live)?;

    let mdbook = |verb: &str, out: &Path| {
        let mut mdbook = Command::new("mdbook");
        mdbook.env("MDBOOK_LOG", "warn");
        mdbook.arg(verb).arg(&site.folder).arg("--dest-dir").arg(out);
        mdbook
    };
    let out = folder.join("site");
    process::require(&mut mdbook("build", &out))?;
    links::check(&out)?;
    println!("The book is in {}", course.show(&out));
    drop(turn);

    if arguments.serve {
        println!("Serving it at http://localhost:{} until Ctrl-C", arguments.port);
        // Served pages reload themselves, so they are kept apart from those to be published.
        let mut serve = mdbook("serve", &folder.join("served"));
        process::require(serve.arg(format!("--port={}", arguments.port)))?;
    }
    Ok(())
}

/// The steps that get a demo: each once, however often `names` stands for it.
fn live_steps<'a>(course: &'a Course, names: Option<&[String]>) -> Result<Vec<&'a Step>> {
    let mut named = Vec::new();
    for name in names.unwrap_or_default() {
        named.extend(course.select(Some(name))?);
    }
    let is_wanted = |step: &&Step| names.is_none() || named.contains(step);
    Ok(course.steps().filter(|step| step.is_released()).filter(is_wanted).collect())
}
