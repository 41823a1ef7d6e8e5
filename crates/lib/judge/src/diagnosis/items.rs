//! Findings on what comes before any GL call: the parameters, and what the CPU works out.

use probe::Capture;
use probe::capture::{Item, Items, counted};

use super::{Finding, Stage, given};
use crate::{Fault, Judge};

/// Two items that a lesson has chosen are the same one if their keys are this near.
const SAME_KEY: f32 = 3e-4;

/// The simplest wrong item of the first kind that has too many of them.
pub fn wrong_item(
    judge: Judge,
    fault: &Fault,
    yours: &Capture,
    right: &Capture,
) -> Option<Finding> {
    let in_a_list = right.items.iter().find_map(|wanted| {
        let found = yours
            .items
            .iter()
            .find(|it| (&it.noun, &it.result) == (&wanted.noun, &wanted.result))?;
        let share = if let Judge::Mask { share, .. } = judge { share } else { wanted.share };
        in_list(found, wanted, share)
    });
    in_a_list.or_else(|| at_focus(fault, yours).filter(|_| right.draws().next().is_none()))
}

fn in_list(yours: &Items, right: &Items, share: f32) -> Option<Finding> {
    let agree = |a: &Item, b: &Item| {
        let is_near = |(a, b): (&f32, &f32)| (a - b).abs() <= right.tolerance;
        a.result.len() == b.result.len() && a.result.iter().zip(&b.result).all(is_near)
    };
    // Each has the item that holds the inputs, the student's result, and the right one.
    let wrong: Vec<(&Item, Option<&Item>, Option<&Item>)> = if right.any_order {
        let unmatched =
            |item: &Item, among: &Items| !among.list.iter().any(|other| agree(item, other));
        let lacking = right.list.iter().filter(|it| unmatched(it, yours));
        let lacking: Vec<_> = lacking.map(|it| (it, with_key(yours, it), Some(it))).collect();
        let extra = yours.list.iter().filter(|it| unmatched(it, right));
        let extra =
            extra.map(|it| (with_key(right, it).unwrap_or(it), Some(it), with_key(right, it)));
        if lacking.is_empty() { extra.collect() } else { lacking }
    } else {
        let pairs =
            yours.list.iter().zip(&right.list).filter(|_| yours.list.len() == right.list.len());
        pairs.filter(|(a, b)| !agree(a, b)).map(|(a, b)| (a, Some(a), Some(b))).collect()
    };
    (wrong.len() as f32 > share * right.list.len() as f32).then_some(())?;

    // An item that both have tells most, and of results that are easy alike, the one furthest off.
    let difficulty = |(given, found, wanted): &(&Item, Option<&Item>, Option<&Item>)| match found
        .zip(*wanted)
    {
        Some((a, b)) => {
            given.difficulty
                - a.result.iter().zip(&b.result).map(|(a, b)| (a - b).abs()).sum::<f32>().min(1.0)
        }
        None => given.difficulty + 1e3,
    };
    let (given, found, wanted) =
        *wrong.iter().min_by(|a, b| difficulty(a).total_cmp(&difficulty(b)))?;
    let noun = &right.noun;
    let [found, wanted] = [found, wanted].map(|it| it.map(|it| right.result_words(it)));
    let outcome = match (&found, &wanted) {
        (Some(found), Some(wanted)) => {
            format!("In yours it {found}. In a right program it {wanted}.")
        }
        (None, Some(wanted)) => {
            format!("Yours has no result for this {noun}. In a right program it {wanted}.")
        }
        (found, None) => {
            format!("In yours it {}. A right program has no such {noun}.", found.as_ref()?)
        }
    };
    let symptom = match right.list.len() {
        1 => String::new(),
        all => {
            format!("Of {}, {} wrong. This is the simplest.", counted(all, noun), are(wrong.len()))
        }
    };
    let cause = format!("{}\n{outcome}", yours.given_words(given));
    Some(Finding { symptom, ..Finding::new(Stage::Item, noun, cause.clone()).with_value(cause) })
}

fn are(count: usize) -> String {
    if count == 1 { "1 is".into() } else { format!("{count} are") }
}

fn with_key<'a>(items: &'a Items, like: &Item) -> Option<&'a Item> {
    let apart = |item: &&Item| {
        item.given.iter().zip(&like.given).take(2).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
    };
    items
        .list
        .iter()
        .filter(|it| apart(it) <= SAME_KEY)
        .min_by(|a, b| apart(a).total_cmp(&apart(b)))
}

/// Where the CPU makes the whole picture, the item is what one wrong pixel shows.
fn at_focus(fault: &Fault, yours: &Capture) -> Option<Finding> {
    let (Items { noun, given, .. }, pixel @ (x, y)) = (given(yours)?, fault.focus()?);
    let [found, wanted] = [&fault.yours, &fault.expected].map(|frame| {
        let [red, green, blue, _] = frame[pixel].0;
        format!("({red}, {green}, {blue})")
    });
    let symptom = format!("Take the pixel {x},{y}, which is {found} and should be {wanted}.");
    Some(Finding { symptom, ..Finding::new(Stage::Item, noun, given.clone()).with_value(given) })
}

/// The parameters whose values differ, each with whether it is a file.
pub fn wrong_parameters(yours: &Capture, right: &Capture) -> Vec<(bool, Finding)> {
    let differing = right.parameters.iter().filter_map(|(name, wanted)| {
        let found = yours.parameters.get(name).filter(|found| *found != wanted)?;
        // A small margin is a matter of choice.
        let is_a_choice = match (found.parse::<f32>(), wanted.parse::<f32>()) {
            (Ok(found), Ok(wanted)) => {
                wanted.abs() < 0.1 && (0.1..=2.0).contains(&(found / wanted))
            }
            _ => false,
        };
        let cause = format!(
            "In this frame the parameter `{name}` is {found}, and a right program's is not."
        );
        let finding = Finding::new(Stage::Parameter, name, cause).with_value(found);
        (!is_a_choice).then(|| {
            (wanted.contains('/'), finding.with_right(format!("`{name}` should be {wanted}.")))
        })
    });
    differing.collect()
}
