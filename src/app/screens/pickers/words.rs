//! Adding a word to a field's list, or removing one: a token, or the name of a rule.

use toml::Value;

use super::choices::{Choices, Item};
use super::picker;
use crate::app::Listing;
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::check::RULES;
use crate::editor::StepKind;
use crate::editor::fields::{Field, Owner, words_in};
use crate::level::Texts;
use crate::level::project::Shape;

pub fn choose_a_word(field: Field, context: &mut Context) {
    picker::open(Words { field }, context);
}

struct Words {
    field: Field,
}

impl Words {
    fn is_for_tokens(&self) -> bool {
        matches!(self.field.info.shape, Shape::Tokens)
    }

    /// Inherited rules are left out, since a level cannot remove those.
    fn current(&self, texts: &Texts) -> Vec<String> {
        let values = self.field.owner.values(texts);
        words_in(values.of(&self.field).filter(|_| values.is_own(&self.field)).as_ref())
    }

    /// Each token of the level, and what gives or needs it. The kind's own name is offered as a new one.
    fn tokens(&self, texts: &Texts) -> Vec<(String, String)> {
        let legend = texts.map.grid.legend();
        let given = legend
            .kinds()
            .iter()
            .flat_map(|kind| kind.behavior.gives.iter().map(move |token| (token, "from", kind)));
        let needed = legend
            .kinds()
            .iter()
            .flat_map(|kind| kind.behavior.needs.iter().map(move |token| (token, "for", kind)));
        let mut tokens = Vec::from_iter(
            given
                .chain(needed)
                .map(|(token, word, kind)| (token.clone(), format!("{word} the {}", kind.name()))),
        );
        if let Owner::Kind(symbol) = self.field.owner {
            tokens.push((legend.kind_of(symbol).name().into(), "a new token".into()));
        }
        tokens
    }
}

impl Choices for Words {
    type Value = String;

    fn title(&self, _: &Context) -> String {
        format!("{}: add or remove one", self.field.info.label)
    }

    fn placeholder(&self) -> &'static str {
        if self.is_for_tokens() { "choose, or type a new token" } else { "type to filter" }
    }

    fn items(&self, _: Option<&Listing>, context: &Context) -> Vec<Item<String>> {
        let texts = context.workspace.document().texts();
        let current = self.current(texts);
        let all_rules = || RULES.iter().map(|rule| (rule.name.into(), String::new())).collect();
        let mut items: Vec<Item<String>> = Vec::new();
        for (word, detail) in if self.is_for_tokens() { self.tokens(texts) } else { all_rules() } {
            if !current.contains(&word) && items.iter().all(|item| item.label != word) {
                items.push(Item::new(&word, &detail, word.clone()));
            }
        }
        items.extend(current.into_iter().map(|word| Item::new(&format!("remove {word}"), "", word)));
        items
    }

    fn typed_item(&self, typed: &str, _: Option<&Listing>, context: &Context) -> Option<Item<String>> {
        if !self.is_for_tokens()
            || self.items(None, context).iter().any(|item| item.value.as_deref() == Some(typed))
        {
            return None;
        }
        match self.field.set(context.workspace.document().texts(), Some(typed.into())) {
            Ok(_) => Some(Item::new(typed, "a new token", typed.into())),
            Err(why) => Some(Item::refused(typed, &why)),
        }
    }

    fn choose(&self, word: String, context: &mut Context) {
        let texts = context.workspace.document().texts();
        let mut words = self.current(texts);
        match words.iter().position(|other| *other == word) {
            Some(index) => _ = words.remove(index),
            None => words.push(word),
        }
        let value = match &words[..] {
            [] => None,
            [only] if self.is_for_tokens() => Some(Value::from(only.as_str())),
            _ => Some(words.into()),
        };
        match self.field.set(texts, value) {
            Ok(texts) => context.workspace.change_texts(StepKind::Setting, texts),
            Err(why) => context.notices.show(Tone::Warning, format!("Not changed: {why}")),
        }
    }
}
