use serde::{Deserialize, Serialize};

use super::Numbers;

/// Things of one kind that a lesson has worked out on the CPU: rays, cells, or hits. A verdict
/// quotes the simplest that is wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Items {
    /// What one is called, as "ray".
    pub noun: String,
    /// Sentences on one item's inputs, with `{}` for each of its `given` numbers. With no list, they
    /// are about the pixel in focus.
    pub given: String,
    /// What follows "it", with `{}` for each number of a result: "ends at ({}, {})".
    pub result: String,
    /// How far off a result's numbers may be.
    pub tolerance: f32,
    /// What share of the results may be wrong with no harm to the picture.
    pub share: f32,
    /// Whether the lesson chooses the items, in any order. Two are then the same item if their first
    /// two `given` numbers agree.
    pub any_order: bool,
    pub list: Vec<Item>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub given: Vec<f32>,
    /// Empty, if there is none.
    pub result: Vec<f32>,
    /// The lower this is, the easier the item is to work by hand.
    pub difficulty: f32,
}

impl Items {
    /// Only the inputs, for a result that the picture or the vertices hold.
    pub fn about(noun: &str, given: String) -> Self {
        Self { noun: noun.into(), given, ..Self::default() }
    }

    pub fn given_words(&self, item: &Item) -> String {
        fill(&self.given, &item.given)
    }

    pub fn result_words(&self, item: &Item) -> String {
        if item.result.is_empty() {
            "has no result".into()
        } else {
            fill(&self.result, &item.result)
        }
    }

    /// Drops what every program's capture has alike.
    pub(super) fn keep_results(&mut self) {
        if !self.any_order {
            let bare = |item: &Item| Item { result: item.result.clone(), ..Item::default() };
            self.list = self.list.iter().map(bare).collect();
        }
    }
}

fn fill(sentences: &str, numbers: &[f32]) -> String {
    let numbers = numbers.iter().map(|&it| Numbers(&[it]).to_string());
    let numbers = numbers.chain(std::iter::repeat(String::new()));
    sentences.split("{}").zip(numbers).map(|(words, number)| format!("{words}{number}")).collect()
}
