//! Parameters: one line in a step becomes a control, a `--set` name and a line of `--help`.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail};

use files::spelling;

use crate::Source;

/// Declares the struct `Params`. The doc comment is the help, and the type decides the control.
///
/// ```
/// # use glkit::prelude::*;
/// params! {
///     /// A slider; `--set` takes any finite number
///     offset: f32 = 0.001, 0.0..=0.01;
///     /// A slider that is off until it is set
///     cell: Option<f32> = None, 1.0..=100.0;
///     /// A slider of whole numbers; `--set` keeps to the range
///     frames: u32 = 4, 1..=16;
///     /// A checkbox
///     debug: bool = true;
///     /// A choice among values that can be displayed, such as an enum's
///     side: char = 'l', ['l', 'r'];
///     /// The option `--mesh FILE`; a plain `Source` has a built-in file as its default
///     mesh: Option<Source> = None;
/// }
/// assert_eq!(Params::default().frames, 4);
/// ```
#[macro_export]
macro_rules! params {
    ($($(#[doc = $help:literal])* $name:ident: $type:ty = $default:expr $(, $range:expr)?;)*) => {
        // A student declares a parameter first, and uses it later.
        #[allow(dead_code)]
        struct Params {
            $($(#[doc = $help])* $name: $type,)*
        }

        impl Default for Params {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl $crate::Parameters for Params {
            fn list(&mut self) -> Vec<$crate::Param<'_>> {
                vec![$($crate::Param {
                    name: stringify!($name),
                    help: concat!($($help),*).trim(),
                    control: (&mut self.$name, $($range)?).into(),
                }),*]
            }
        }
    };
}

/// A set of parameters. [`params!`] implements this.
pub trait Parameters {
    fn list(&mut self) -> Vec<Param<'_>>;
}

/// One parameter, borrowed so that a control can change it.
pub struct Param<'a> {
    pub name: &'static str,
    pub help: &'static str,
    pub control: Control<'a>,
}

/// A parameter's value, and what it may become.
pub enum Control<'a> {
    Number(&'a mut f32, RangeInclusive<f32>),
    OptionalNumber(&'a mut Option<f32>, RangeInclusive<f32>),
    Count(&'a mut u32, RangeInclusive<u32>),
    Switch(&'a mut bool),
    Choice { names: Vec<String>, current: String, choose: Box<dyn FnMut(usize) + 'a> },
    File(&'a mut dyn FileSlot),
}

/// A [`Source`], or an `Option` of one.
pub trait FileSlot {
    fn choose(&mut self, file: Source);
    fn chosen(&mut self) -> Option<&mut Source>;
}

/// What a file may leave unsaid, and `--set` can say for it: the setting, the file parameter that
/// it goes with, and its help. They travel in the [`Source`], so that no step has to declare them.
pub(crate) const FILE_SETTINGS: [(&str, &str, &str); 2] = [
    ("up", "mesh", "--set up=z stands up one whose z is up"),
    ("unit", "heightmap", "--set unit=ft gives the heights' unit: a name, or so many metres"),
];

impl Control<'_> {
    /// The value as `--set` takes it. A file is not set that way, and has none.
    pub(crate) fn value(&self) -> Option<String> {
        Some(match self {
            Self::Number(number, _) => number.to_string(),
            Self::OptionalNumber(number, _) => number.map_or("auto".into(), |it| it.to_string()),
            Self::Count(count, _) => count.to_string(),
            Self::Switch(on) => on.to_string(),
            Self::Choice { current, .. } => current.clone(),
            Self::File(_) => return None,
        })
    }

    /// The value, or the file, in words that are the same on every machine.
    pub(crate) fn into_words(self) -> String {
        let Self::File(slot) = self else { return self.value().unwrap_or_default() };
        match slot.chosen() {
            Some(file) if file.is_built_in() => file.to_string(),
            Some(_) => "a file of the user's".into(),
            None => "not given".into(),
        }
    }

    fn parse(&mut self, text: &str) -> Result<()> {
        let word = text.trim().to_lowercase();
        match self {
            Self::Number(number, _) => **number = finite(text)?,
            Self::OptionalNumber(number, _) if word == "auto" => **number = None,
            Self::OptionalNumber(number, _) => **number = Some(finite(text)?),
            Self::Count(count, range) => {
                let (least, most) = (*range.start(), *range.end());
                let whole =
                    |it: &f32| it.fract() == 0.0 && (least as f32..=most as f32).contains(it);
                let error = || format!("it must be a whole number from {least} to {most}");
                **count = finite(text).ok().filter(whole).with_context(error)? as u32;
            }
            Self::Switch(on) => {
                **on = match word.as_str() {
                    "true" | "on" | "yes" | "1" => true,
                    "false" | "off" | "no" | "0" => false,
                    _ => bail!("it must be true or false"),
                }
            }
            Self::Choice { names, choose, .. } => {
                let index = names.iter().position(|name| name.to_lowercase() == word);
                choose(index.with_context(|| format!("it must be one of {}", names.join(", ")))?);
            }
            Self::File(_) => bail!("it is a file, and has an option of its own: see --help"),
        }
        Ok(())
    }
}

/// Whether a slider spans several powers of ten, and so gives each of them the same room.
pub(crate) fn is_logarithmic(range: &RangeInclusive<f32>) -> bool {
    *range.start() > 0.0 && range.end() / range.start() >= 100.0
}

/// A number as typed, which must not be NaN or infinite.
pub(crate) fn finite(text: &str) -> Result<f32> {
    let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    number.with_context(|| format!("`{text}` is not a finite number, such as 1.5"))
}

/// Sets the parameter `name` from text.
pub(crate) fn set(mut params: Vec<Param>, name: &str, text: &str) -> Result<()> {
    if params.iter().all(|param| param.name != name)
        && let Some((name, owner, _)) = FILE_SETTINGS.into_iter().find(|it| it.0 == name)
        && let Some(param) = params.iter_mut().find(|param| param.name == owner)
        && let Control::File(slot) = &mut param.control
    {
        let file = slot.chosen().with_context(|| format!("`{name}` goes with --{owner} FILE"))?;
        file.set(name, text);
        return Ok(());
    }
    find(params, name)?.control.parse(text).with_context(|| format!("cannot set {name}={text}"))
}

/// Gives the file parameter `name` another file.
pub(crate) fn set_file(params: Vec<Param>, name: &str, file: Source) -> Result<()> {
    let Control::File(slot) = find(params, name)?.control else {
        bail!("the parameter `{name}` is not a file");
    };
    slot.choose(file);
    Ok(())
}

/// The parameter `name`, if it is a plain number.
pub(crate) fn number<'a>(params: Vec<Param<'a>>, name: &str) -> Option<&'a mut f32> {
    let Control::Number(number, _) = find(params, name).ok()?.control else { return None };
    Some(number)
}

fn find<'a>(params: Vec<Param<'a>>, name: &str) -> Result<Param<'a>> {
    let names: Vec<_> = params.iter().map(|param| param.name).collect();
    let unknown =
        || anyhow!("this step has no parameter `{name}`{}", spelling::advice(name, &names));
    params.into_iter().find(|param| param.name == name).ok_or_else(unknown)
}

impl<'a> From<(&'a mut f32, RangeInclusive<f32>)> for Control<'a> {
    fn from((number, range): (&'a mut f32, RangeInclusive<f32>)) -> Self {
        Self::Number(number, range)
    }
}

impl<'a> From<(&'a mut Option<f32>, RangeInclusive<f32>)> for Control<'a> {
    fn from((number, range): (&'a mut Option<f32>, RangeInclusive<f32>)) -> Self {
        Self::OptionalNumber(number, range)
    }
}

impl<'a> From<(&'a mut u32, RangeInclusive<u32>)> for Control<'a> {
    fn from((count, range): (&'a mut u32, RangeInclusive<u32>)) -> Self {
        Self::Count(count, range)
    }
}

impl<'a> From<(&'a mut bool,)> for Control<'a> {
    fn from((on,): (&'a mut bool,)) -> Self {
        Self::Switch(on)
    }
}

impl<'a, T: Copy + Display, const N: usize> From<(&'a mut T, [T; N])> for Control<'a> {
    fn from((value, choices): (&'a mut T, [T; N])) -> Self {
        Self::Choice {
            names: choices.iter().map(T::to_string).collect(),
            current: value.to_string(),
            choose: Box::new(move |index| *value = choices[index]),
        }
    }
}

impl<'a> From<(&'a mut Source,)> for Control<'a> {
    fn from((source,): (&'a mut Source,)) -> Self {
        Self::File(source)
    }
}

impl<'a> From<(&'a mut Option<Source>,)> for Control<'a> {
    fn from((source,): (&'a mut Option<Source>,)) -> Self {
        Self::File(source)
    }
}

impl FileSlot for Source {
    fn choose(&mut self, file: Source) {
        *self = file;
    }

    fn chosen(&mut self) -> Option<&mut Source> {
        Some(self)
    }
}

impl FileSlot for Option<Source> {
    fn choose(&mut self, file: Source) {
        *self = Some(file);
    }

    fn chosen(&mut self) -> Option<&mut Source> {
        self.as_mut()
    }
}
