//! The course itself, as a zip file beside the book. It has the solutions that the book shows, and
//! no others.

use anyhow::Result;

use super::site::Site;
use crate::grading::zip_of;
use crate::handout::Handout;

/// Its place in the site.
pub const PLACE: &str = "shadowlab.zip";

pub fn write(site: &Site) -> Result<()> {
    let course = site.course;
    let files = match &course.handout {
        Some(record) => record.read_files(&course.root)?,
        None => {
            let worksheets = Vec::from_iter(&course.worksheets);
            Handout::gather_unproved(course, &worksheets, |_| true)?.into_files()?.collect()
        }
    };
    let in_folder = files.into_iter().map(|(name, bytes)| (format!("shadowlab/{name}"), bytes));
    site.write(PLACE, zip_of(in_folder)?)
}
