//! The trace steps, run as their users run them.

mod files;
mod shadows;
